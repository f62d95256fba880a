import type { Draw, Limits, Run, RunOptions } from "../../core/program.js";
import type { HostProcess } from "../../sandbox/host-process.js";
import type { Request } from "../../sandbox/protocol.js";
import type { BuildOrder, PlainCommand, RunRequest } from "../../sandbox/toolchain.js";
import type { HostPlan } from "../../sandbox/warm-host.js";
import type { Allowance } from "../../sandbox/watchdog.js";
import { once } from "../../support/once.js";
import { CaseCode, crash, type Prepared } from "./case-code.js";
import { compile, type Program } from "./compile-program.js";
import type { WarmCompiler } from "./compiler.js";
import { classEntries, type Entry, listed, createRequest, settings } from "./entries.js";
import { qualified } from "./file-names.js";
import type { Jvm } from "./jvm.js";
import { PlainBuilds } from "./plain-builds.js";
import { mainCommand, runnerCommand } from "./plain-command.js";
import type { Plan } from "./plan.js";
import { findTraits, type ProgramTraits } from "./program-traits.js";
import { type WorkingFolder, workingFolder } from "./working-folder.js";

/**
 * Gives every object without a `hashCode` the same one, so that a set of enums has the same order in every run. The
 * student's own classes get different ones from gridmark/Hashed.java.
 */
const EQUAL_IDENTITY_HASHES = ["-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=2"];

/** Lets a host be the system class loader. See gridmark/ProgramLoader.java. It slows a JVM's start a little. */
const OPEN_CLASS_LOADER = "--add-opens=java.base/java.lang=ALL-UNNAMED";

/** A host loads JUnit just before the first test that needs it, and starts that test's own clock afterwards. */
const FRAMEWORK_LOADING_SECONDS = 2;

interface Parts {
  order: BuildOrder;
  plan: Plan;
  program: Program;
  jvm: Jvm;
  compiler: WarmCompiler;
  /** Whether the classes were compiled for scripted draws. */
  scripted: boolean;
  whyNoMain: string | undefined;
  fresh: boolean;
}

/** Turns the runs of a compiled program into requests to its host, or into commands for plain runs. */
export class BuiltProgram implements HostPlan {
  readonly keepsWarm: boolean;
  readonly #traits: ProgramTraits;
  readonly #folder: WorkingFolder;
  readonly #classes: Entry[];
  readonly #code: CaseCode;
  readonly #plainBuilds: PlainBuilds;
  readonly #scriptedClasses: () => Promise<Entry[]>;

  constructor(private readonly parts: Parts) {
    const { order, plan, program, jvm, compiler, scripted, fresh } = parts;
    this.#traits = findTraits(order, plan, program);
    this.keepsWarm = !fresh && !this.#traits.hasLastingEffects;
    const mainFile = program.files.find(({ isSupplied }) => !isSupplied);
    this.#folder = workingFolder(order, mainFile);
    this.#classes = classEntries(program.classes);
    const caseCode = (entries: readonly Entry[]): CaseCode =>
      new CaseCode(order, plan, compiler, jvm.frameworks, entries);
    this.#code = caseCode([...this.#classes, ...program.layout.entries, ...settings({ scripted })]);
    this.#plainBuilds = new PlainBuilds(plan, program, compiler, caseCode, this.#code);
    this.#scriptedClasses = once(async () =>
      classEntries((await compile(plan, program, compiler, { scripted: true })).classes),
    );
  }

  async start(): Promise<HostProcess> {
    const { order, jvm } = this.parts;
    const options = [...this.#jvmOptions(), ...(this.#traits.asksForLoader ? [OPEN_CLASS_LOADER] : [])];
    const host = order.takeHost?.() ?? jvm.startHost(options);
    const files = this.#folder.files.map(({ path, content }): Request => ["file", path, content]);
    await host.ask("loaded", ...files, createRequest("load", this.#classes));
    return host;
  }

  async request(task: RunRequest, limits: Limits, salt: number): Promise<Request | Run> {
    const prepared = await this.#prepare(task, this.#code);
    if (!Array.isArray(prepared)) return prepared;
    const { options = {}, stepLimit } = task;
    // Only the scripted classes see a generator that has a seed. The search for edits has no use for that.
    const reportsSeeding = this.#traits.seedsGenerator && options.detailed && stepLimit === undefined;
    const needsScripted = (options.draws || reportsSeeding) && !this.parts.scripted;
    return createRequest("run", [
      ...this.#runSettings(task, limits, salt),
      ...settings({ sharesThread: !this.#traits.noticesThread }),
      ...(needsScripted ? await this.#scriptedClasses() : []),
      ...prepared,
      ...optionEntries(options, this.#folder),
    ]);
  }

  /** The JVM's own threads and memory come on top of the program's. */
  allowance({ cpuSeconds, memoryMb }: Limits): Allowance {
    const loading = this.parts.plan.testFiles.length > 0 ? FRAMEWORK_LOADING_SECONDS : 0;
    return {
      cpuSeconds: 1.25 * cpuSeconds + 0.75 + loading,
      idleSeconds: 1.5 * cpuSeconds,
      memoryMb: memoryMb + 256,
    };
  }

  /** See `Build.plain`. */
  async plain(task: RunRequest, limits: Limits, salt: number): Promise<PlainCommand | Run | undefined> {
    const { jvm, program, whyNoMain } = this.parts;
    const { argv = [], absent = [], lines, stdin } = task.options ?? {};
    const unwanted = this.#folder.copiesOf(absent);
    const setting = {
      jvm,
      options: [...this.#jvmOptions(), `-Dgridmark.salt=${salt}`],
      files: this.#folder.files.filter(({ path }) => !unwanted.includes(path)),
      readsResources: this.#traits.readsResources,
    };
    if (task.kind === "converse") {
      if (whyNoMain) return crash(whyNoMain);
      const built = await this.#plainBuilds.forMain();
      return mainCommand(setting, built.classes, qualified(built.mainPackage, program.main), argv);
    }
    // The runner's standard input carries the grader's requests.
    if (lines !== undefined || stdin !== undefined) return undefined;
    const { classes, code } =
      "file" in task
        ? await this.#plainBuilds.forTests(task.file)
        : { classes: this.#classes, code: this.#code };
    const prepared = await this.#prepare(task, code);
    if (!Array.isArray(prepared)) return prepared;
    return runnerCommand(setting, [...classes, ...this.#runSettings(task, limits, salt), ...prepared]);
  }

  async #prepare(task: RunRequest, code: CaseCode): Promise<Prepared> {
    const { program, whyNoMain } = this.parts;
    switch (task.kind) {
      case "converse":
        return whyNoMain
          ? crash(whyNoMain)
          : settings({ main: qualified(program.layout.target, program.main) });
      case "evaluate":
        return code.snippet(task.source);
      case "test":
        return code.test(task.file, task.id, task.options);
      case "list-tests":
        return code.test(task.file, undefined, task.options);
      default:
        throw new Error("only Python functions can be called; use evaluate or converse for Java");
    }
  }

  #jvmOptions(): string[] {
    const heap = [`-Xmx${this.parts.order.limits.memoryMb}m`, "-Xms16m"];
    return this.#traits.readsHashes ? heap : [...heap, ...EQUAL_IDENTITY_HASHES];
  }

  #runSettings(task: RunRequest, { cpuSeconds, outputKb }: Limits, salt: number): Entry[] {
    return settings({
      cpuSeconds,
      maxBytes: Math.round(outputKb * 1024),
      salt,
      showsAll: task.kind === "evaluate" && task.showsAll,
      stepLimit: task.stepLimit,
      breaksAccess: this.#traits.breaksAccess,
    });
  }
}

function optionEntries(
  { argv = [], files = {}, absent = [], draws, detailed }: RunOptions,
  folder: WorkingFolder,
): Entry[] {
  return [
    ...settings({ detailed, scripted: draws !== undefined }),
    ...listed("argument", argv),
    ...listed("absent", folder.copiesOf(absent)),
    ...listed("draw", draws?.map(drawText) ?? []),
    ...Object.entries(files).map(([path, text]): Entry => ["file", insideFolder(path), text]),
  ];
}

function insideFolder(path: string): string {
  const names = path.split(/[/\\]/).filter((name) => name !== "" && name !== ".");
  if (names.length === 0 || names.includes(".."))
    throw new Error(`${path} is not a file in the working folder`);
  return names.join("/");
}

/** As gridmark/DrawScript.java reads it. */
function drawText(draw: Draw): string {
  if ("value" in draw) return `value ${draw.value} ${draw.from} ${draw.to}`;
  return "fraction" in draw ? `fraction ${draw.fraction}` : "item";
}
