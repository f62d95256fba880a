import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { HostProcess } from "../../sandbox/host-process.js";
import { type Launcher, openLauncher, type SandboxSettings } from "../../sandbox/sandbox.js";
import { hostSources, stage } from "../../sandbox/staging.js";
import { digest } from "../../support/digest.js";
import { InputError } from "../../support/errors.js";
import { minBy, range, unique } from "../../support/lists.js";
import { once } from "../../support/once.js";
import { packagePath } from "../../support/package.js";
import { stageCompilerArchive, stageHostArchive } from "./class-archives.js";
import { asArgument, inScratch, runTool } from "./command-line.js";
import { WarmCompiler } from "./compiler.js";
import { HOST_FOLDER } from "./file-names.js";
import { type Jdk, jdkTool } from "./find-jdk.js";
import { JVM_OPTIONS, LATE_COMPILATION, NO_VERIFICATION, STEADY_REFLECTION } from "./jvm-options.js";

/** One compiler keeps up with about this many jobs. */
const CORES_PER_COMPILER = 6;

/** The status with which gridmark/Bundle.java refuses a jar. */
const UNREADABLE_JAR = 2;

const HOST_JAR = "host.jar";

/** How far inside its private folder a plain run works. */
const PLAIN_RUN_DEPTH = 2;

/** Starts hosts and compilers that have one set of jars on their class path. */
export interface Jvm {
  /** The parts of JUnit that the jars hold, by their names in gridmark/Bundle.java. */
  frameworks: readonly string[];
  launcher: Launcher;
  /** Whether an assignment's jar has a class of this qualified name. */
  isInJars(className: string): boolean;
  startHost(options: readonly string[]): HostProcess;
  /** For a plain run, which also has a folder of these classes on its class path. */
  plainOptions(folder: string, classNames: readonly string[]): string[];
  compiler(): WarmCompiler;
  close(): Promise<void>;
}

interface Bundle {
  folder: string;
  jar: string;
  frameworks: string[];
}

export async function openJvm(jdk: Jdk, jars: readonly string[], sandbox: SandboxSettings): Promise<Jvm> {
  const host = await stageHost(jdk);
  const hostJar = join(host, HOST_JAR);
  const bundle = jars.length > 0 ? await stageBundle(jdk, host, jars) : undefined;
  const jar = bundle?.jar ?? hostJar;
  const [hostArchive, compilerArchive] = await Promise.all([
    stageHostArchive(jdk, jar),
    stageCompilerArchive(jdk, hostJar),
  ]);
  // An archive names its jar by path, so the sandbox shows each folder where it really is.
  const own = [host, ...(bundle ? [bundle.folder] : []), hostArchive.folder, compilerArchive.folder];
  const launcher = await openLauncher({ ...jdk, folders: [...jdk.folders, ...own] }, host, sandbox);
  const entries = once(
    () => new Set(bundle ? readFileSync(join(bundle.folder, "entries"), "utf8").split(/\r?\n/) : []),
  );
  const isInJars = (name: string): boolean => entries().has(`${name.replaceAll(".", "/")}.class`);
  const start = (main: string, classPath: readonly string[], options: readonly string[]): HostProcess => {
    const paths = classPath.map((path) => asArgument(path)).join(delimiter);
    return new HostProcess(launcher.launch([...JVM_OPTIONS, ...options, "-cp", paths, main]));
  };
  const startCompiler = (): HostProcess =>
    start("gridmark.Compiler", unique([hostJar, jar]), ["-Xmx1g", "-Xss16m", ...compilerArchive.options()]);
  const compilers = range(Math.ceil(availableParallelism() / CORES_PER_COMPILER)).map(
    () => new WarmCompiler(startCompiler),
  );
  const libraries = bundle ? [`-Dgridmark.libraries=${asArgument(jar)}`] : [];
  return {
    frameworks: bundle?.frameworks ?? [],
    launcher,
    isInJars,
    startHost: (options) =>
      start(
        "gridmark.Host",
        [jar],
        [
          ...options,
          ...LATE_COMPILATION,
          NO_VERIFICATION,
          STEADY_REFLECTION,
          ...libraries,
          ...hostArchive.options(),
        ],
      ),
    plainOptions(folder, classNames) {
      const path = asArgument(jar, PLAIN_RUN_DEPTH);
      // The archive holds only if the jar comes first, but a class of the program's must win over the jar's.
      return classNames.some(isInJars)
        ? [...JVM_OPTIONS, "-cp", folder + delimiter + path]
        : [...JVM_OPTIONS, ...hostArchive.options(PLAIN_RUN_DEPTH), "-cp", path + delimiter + folder];
    },
    compiler: () => minBy(compilers, (compiler) => Math.floor(compiler.waiting / 2))!,
    async close() {
      await Promise.all(compilers.map((compiler) => compiler.close()));
    },
  };
}

function stageHost(jdk: Jdk): Promise<string> {
  const files = hostSources(packagePath(HOST_FOLDER), "source", ".java");
  return stage(jdk.version, files, async (folder) => {
    const runJdkTool = async (name: string, args: string[]): Promise<void> => {
      const command = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", ...args];
      const { failed, message } = await runTool(jdkTool(jdk.home, name), command, { cwd: folder });
      if (failed) throw new Error(message);
    };
    const options = ["-proc:none", "-XDstringConcat=inline", "-encoding", "UTF-8"];
    await runJdkTool("javac", [...options, "-d", "classes", ...Object.keys(files)]);
    // A JVM archives no class that it loaded from a folder.
    await runJdkTool("jar", [
      "--create",
      "--no-compress",
      "--no-manifest",
      "--file",
      HOST_JAR,
      "-C",
      "classes",
      ".",
    ]);
  });
}

/** The jars are copied to the user's cache, since the sandbox hides the assignment's folder. */
async function stageBundle(jdk: Jdk, host: string, jars: readonly string[]): Promise<Bundle> {
  const bridges = hostSources(packagePath(`${HOST_FOLDER}/junit`), "junit", ".java");
  const folder = await stage(digest(host, ...jars.map(readJar)), bridges, async (draft) => {
    const classes = join(host, "classes");
    const places = [join(draft, "all.jar"), classes, join(draft, "junit")];
    const command = [...JVM_OPTIONS, "-cp", asArgument(classes), "gridmark.Bundle"];
    const input = [...places, ...jars.map((jar) => resolve(jar))].join("\0");
    const { failed, exitCode, stdout, message } = await inScratch((cwd) =>
      runTool(jdk.executable, command, { cwd, input }),
    );
    if (failed) throw exitCode === UNREADABLE_JAR ? unreadable(stdout) : new Error(message);
    writeFileSync(join(draft, "frameworks"), stdout);
  });
  const jar = join(folder, "all.jar");
  const frameworks = readFileSync(join(folder, "frameworks"), "utf8").match(/\w+/g) ?? [];
  return { folder, jar, frameworks };
}

function readJar(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch {
    throw unreadable(path);
  }
}

function unreadable(path: string): InputError {
  return new InputError(`${path} cannot be read as a jar. Download it again, or take it out of lib/.`);
}
