import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { findOnPath, isExecutable, MissingRuntime, type Runtime } from "../../sandbox/runtime.js";
import { unique } from "../../support/lists.js";

const OLDEST = 17;

export interface Jdk extends Runtime {
  home: string;
}

export async function findJdk(): Promise<Jdk> {
  const onPath = (name: string): string | undefined => {
    const file = findOnPath(name);
    return file && dirname(dirname(realpathSync(file)));
  };
  const jdk =
    [process.env.JAVA_HOME, onPath("javac"), onPath("java")].map(describe).find(Boolean) ??
    describe(await askJava());
  if (jdk) return jdk;
  throw new MissingRuntime(
    `A JDK, version ${OLDEST} or newer, was not found. Install one from adoptium.net or with ` +
      "`sudo apt install default-jdk-headless`, and put it on PATH or set JAVA_HOME.",
  );
}

export function jdkTool(home: string, name: string): string {
  return join(home, "bin", process.platform === "win32" ? `${name}.exe` : name);
}

function describe(folder: string | undefined): Jdk | undefined {
  if (!folder || !isExecutable(jdkTool(folder, "javac")) || !existsSync(join(folder, "release")))
    return undefined;
  const home = realpathSync(folder);
  const version = readFileSync(join(home, "release"), "utf8");
  if (!(Number(/^JAVA_VERSION="(\d+)/m.exec(version)?.[1]) >= OLDEST)) return undefined;
  // Distributions move a JDK's settings under /etc and leave links behind.
  const settings = ["lib/jvm.cfg", "conf/logging.properties", "conf/security/java.security", "lib/tzdb.dat"]
    .map((path) => join(home, path))
    .filter((path) => existsSync(path))
    .map((path) => dirname(realpathSync(path)));
  return { home, version, executable: jdkTool(home, "java"), folders: unique([home, ...settings]) };
}

/** On macOS and under version managers, what is on PATH is only a stub that knows the real home. */
async function askJava(): Promise<string | undefined> {
  const java = findOnPath("java");
  if (!java) return undefined;
  const { stderr } = await execa(java, ["-XshowSettings:properties", "-version"], {
    reject: false,
    timeout: 60_000,
  });
  return /java\.home = (.*)/.exec(stderr)?.[1]?.trim();
}
