import { availableParallelism } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import type { Routine } from "../../core/outline.js";
import { HostProcess } from "../../sandbox/host-process.js";
import type { Request } from "../../sandbox/protocol.js";
import { type Launcher, openLauncher, type SandboxSettings } from "../../sandbox/sandbox.js";
import { hostSources, stage } from "../../sandbox/staging.js";
import type { Build, BuildOrder, Toolchain } from "../../sandbox/toolchain.js";
import { minBy, range } from "../../support/lists.js";
import { once } from "../../support/once.js";
import { packagePath } from "../../support/package.js";
import { WarmCompiler } from "./compiler.js";
import { HOST_FOLDER, simpleName } from "./file-names.js";
import { findJdk, type Jdk, jdkTool } from "./find-jdk.js";
import { javaSources, pickSources } from "./pick-sources.js";

const JVM_OPTIONS = [
  "-XX:+UseSerialGC",
  "-XX:TieredStopAtLevel=1",
  "-XX:-UsePerfData",
  "-XX:ActiveProcessorCount=1",
  "-Xlog:disable",
  "-Djava.awt.headless=true",
  "-Dfile.encoding=UTF-8",
  "-Duser.language=en",
];

/**
 * Gives every object without a `hashCode` the same one, so that a set of enums has the same order in every run. The
 * student's own classes get different ones from gridmark/Hashed.java.
 */
const EQUAL_IDENTITY_HASHES = ["-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=2"];

/** Calls that show hash codes to the program, which may then need them to differ. Those of text and numbers always do. */
const READS_HASH_CODES =
  /^java\.(util\.IdentityHashMap\.|lang\.System\.identityHashCode$)|(?<!^java\.lang\.(String|Character|Integer|Long|Double))\.hashCode$/;

/** One compiler keeps up with about this many jobs. */
const CORES_PER_COMPILER = 6;

/** Calls whose effect outlasts a class loader. A program that makes one gets a new JVM for every run. */
const LASTING_EFFECTS = new RegExp(
  "^java\\.(lang\\.(System\\.(setProp|clearProp|getProperties|setSecurity|load)|Runtime\\.(exec|addShutdownHook|load)|" +
    "Thread\\.setDefault|ProcessBuilder|IO\\.|reflect\\.|invoke\\.)|util\\.((Locale|TimeZone)\\.setDefault|logging|prefs|concurrent(?!\\.ThreadLocalRandom)))",
);

export async function openJava(sandbox: SandboxSettings, fresh: boolean): Promise<Toolchain> {
  const jdk = await findJdk();
  let compilers: WarmCompiler[] = [];
  const ready = once(async () => {
    const launcher = await openLauncher(jdk, await stageHost(jdk), sandbox);
    const start = (): HostProcess => startJvm(launcher, "gridmark.Compiler", ["-Xmx1g", "-Xss16m"]);
    compilers = range(Math.ceil(availableParallelism() / CORES_PER_COMPILER)).map(
      () => new WarmCompiler(start),
    );
    return launcher;
  });
  return {
    version: jdk.version,
    async build(order) {
      if (javaSources(order.texts).length === 0) return undefined;
      const launcher = await ready();
      return build(
        order,
        launcher,
        minBy(compilers, (compiler) => Math.floor(compiler.waiting / 2))!,
        fresh,
      );
    },
    async close() {
      await Promise.all(compilers.map((compiler) => compiler.close()));
    },
  };
}

function stageHost(jdk: Jdk): Promise<string> {
  const files = hostSources(packagePath(HOST_FOLDER), "source", ".java");
  return stage(jdk.version, files, async (folder) => {
    const options = [
      "-J-XX:TieredStopAtLevel=1",
      "-J-XX:+UseSerialGC",
      "-proc:none",
      "-XDstringConcat=inline",
    ];
    const sources = Object.keys(files).map((path) => join(folder, path));
    await execa(jdkTool(jdk.home, "javac"), [...options, "-d", join(folder, "classes"), ...sources]);
  });
}

function startJvm(launcher: Launcher, main: string, options: string[]): HostProcess {
  return new HostProcess(
    launcher.launch([...JVM_OPTIONS, ...options, "-cp", join(launcher.hostFolder, "classes"), main]),
  );
}

async function build(
  order: BuildOrder,
  launcher: Launcher,
  compiler: WarmCompiler,
  fresh: boolean,
): Promise<Build> {
  const { main, files, doubts } = pickSources(await compiler.survey(javaSources(order.texts)), order.main);
  const { problems, classes, outline, loops } = await compiler.compile(files);
  const mainClass = simpleName(main);
  if (problems.length === 0 && !outline.some(({ name, owner }) => name === "main" && owner === mainClass)) {
    problems.push({
      file: files[0]!.path,
      line: 1,
      message: "no class has a method public static void main(String[] args)",
    });
  }
  if (uses(outline, /^java\.lang\.System\.console$|^javax\.swing\./)) {
    doubts.push("The program uses System.console() or a window, which the grader cannot type into.");
  }
  const outsideHashCode = outline.filter(({ name }) => name !== "hashCode");
  const hashes = uses(outsideHashCode, READS_HASH_CODES) ? [] : EQUAL_IDENTITY_HASHES;
  const data = order.files.filter(({ path }) => !/\.java$/i.test(path));
  const load: Request[] = [
    ...Object.entries(classes).map(([name, code]): Request => ["class", name, Buffer.from(code, "base64")]),
    ...data.map(({ path, content }): Request => ["file", path, content]),
    ["loops", loops],
    ["load", main],
  ];
  return {
    facts: {
      main,
      ...(mainClass !== order.main && { foundAs: mainClass }),
      sourcePaths: files.map(({ path }) => path),
      problems,
      outline,
      doubts,
    },
    keepsWarm: !fresh && !uses(outline, LASTING_EFFECTS),
    async start() {
      const host = startJvm(launcher, "gridmark.Host", [
        `-Xmx${order.limits.memoryMb}m`,
        "-Xms16m",
        ...hashes,
      ]);
      await host.ask("loaded", ...load);
      return host;
    },
    async request({ kind }, { cpuSeconds, outputKb }, salt) {
      if (kind !== "converse") throw new Error("only Python functions can be called; use converse for Java");
      return ["run", String(cpuSeconds), String(Math.round(outputKb * 1024)), String(salt)];
    },
    // The JVM's own threads and memory come on top of the program's.
    allowance: ({ cpuSeconds, memoryMb }) => ({
      cpuSeconds: 1.25 * cpuSeconds + 0.75,
      idleSeconds: 1.5 * cpuSeconds,
      memoryMb: memoryMb + 256,
    }),
    pathOf: (name) => files[Number.parseInt(name)]?.path ?? name,
  };
}

function uses(outline: readonly Routine[], pattern: RegExp): boolean {
  return outline.some((routine) => routine.uses.some(({ name }) => pattern.test(name)));
}
