import { homedir } from "node:os";
import { dirname } from "node:path";
import type { Case, Assignment } from "../core/assignment.js";
import type { Judgement } from "../core/judgement.js";
import type { Submission } from "../core/submission.js";
import { languageCalled } from "../languages/registry.js";
import { Toolchains } from "../languages/toolchains.js";
import { mismatchText } from "../languages/versions.js";
import { MissingRuntime } from "../sandbox/runtime.js";
import { checkSandbox, type SandboxMode, type SandboxSettings } from "../sandbox/sandbox.js";
import { errorCode, InputError } from "../support/errors.js";
import { packagePath } from "../support/package.js";
import { AssignmentRunner, type RunSettings } from "./assignment-runner.js";
import { graderError } from "./build-findings.js";
import { failedOutright } from "./judge-submission.js";
import type { ModelRun } from "./model.js";
import { readContent } from "./read-work.js";
import { recordRuns, recordTime } from "./stats.js";
import { WarmTools } from "./warm-tools.js";
import type { Workbench } from "./workbench.js";
import type { ThreadPool } from "./worker/thread-pool.js";

export type { SandboxMode };

export interface RunnerOptions extends Omit<RunSettings, "confinedBy"> {
  sandbox?: SandboxMode;
  /** Set if it will run only the user's own programs, or the sample class. Others are refused without a sandbox. */
  isTrusted?: boolean;
  /** Further folders that student code must not see, even if they lie among the system's. */
  hidden?: readonly string[];
  /** When root has no sandbox, it is enough that student code runs under this user id. */
  unsandboxedUser?: number;
  /** Called once for each thing that this machine lacks. */
  onWarning?: (message: string) => void;
  /** By default the runner has its own. These are the caller's to close. */
  tools?: WarmTools;
}

export async function openRunner(options: RunnerOptions = {}): Promise<Runner> {
  const { sandbox: mode = "auto", isTrusted, fresh = false, cacheFolder, onWarning } = options;
  const warned = new Set<string>();
  const warn = (message: string): void => {
    if (!warned.has(message)) onWarning?.(message);
    warned.add(message);
  };
  const hidden = [
    homedir(),
    process.cwd(),
    packagePath(),
    ...(cacheFolder ? [dirname(cacheFolder)] : []),
    ...(options.hidden ?? []),
  ];
  const sandbox = { mode, isTrusted, hidden, warn, user: options.unsandboxedUser };
  const settings = { cacheFolder, fresh, confinedBy: await checkSandbox(sandbox) };
  const { tools = new WarmTools() } = options;
  const toolchains = await tools.toolchainsFor(sandbox, fresh);
  return new Runner(sandbox, settings, {
    toolchains,
    pool: tools.pool,
    own: options.tools ? undefined : tools,
  });
}

/** Runs programs and judges them, for any number of assignments. */
export class Runner {
  /** How many times student code has been run, cached results aside. */
  runs = 0;
  readonly #toolchains: Toolchains;
  /** Only the instructor's own model solution ever runs on these. */
  readonly #unconfined: Toolchains;
  readonly #pool: ThreadPool;
  readonly #ownTools: WarmTools | undefined;
  readonly #byAssignment = new Map<Assignment, Promise<AssignmentRunner>>();

  /** Each assignment's folders are added to `sandbox.hidden` when it is first used. */
  constructor(
    private readonly sandbox: SandboxSettings & { hidden: string[] },
    private readonly settings: RunSettings & { fresh: boolean },
    { toolchains, pool, own }: { toolchains: Toolchains; pool: ThreadPool; own?: WarmTools },
  ) {
    this.#toolchains = toolchains;
    this.#pool = pool;
    this.#ownTools = own;
    this.#unconfined = new Toolchains({ ...sandbox, mode: "off", hidden: [] }, settings.fresh);
  }

  /** Never rejects for anything that a submission does. Several may be under way at once. */
  async judge(assignment: Assignment, submission: Submission): Promise<Judgement> {
    try {
      const runner = await this.#runnerFor(assignment);
      const work = await readContent(submission, assignment);
      const { judgement, runs } = await recordTime("judgingSeconds", () => runner.judge(work));
      this.runs += runs;
      recordRuns(submission, runs);
      return judgement;
    } catch (error) {
      if (error instanceof InputError || errorCode(error) === "ENOSPC") throw error;
      if (error instanceof MissingRuntime)
        this.sandbox.warn(`${assignment.id} cannot be marked here. ${error.message}`);
      return failedOutright(assignment, graderError(error));
    }
  }

  /**
   * Throws InputError, saying what to install, if this machine lacks the assignment's language. It resolves with a
   * warning if the version is not the assignment's.
   */
  async requireRuntime(assignment: Assignment): Promise<string | undefined> {
    const { mismatch } = await this.#requireRunner(assignment);
    return mismatch && mismatchText(mismatch);
  }

  /** What the judge sees of the model solution in a case. Throws InputError if it does not build or finish. */
  async findExpected(assignment: Assignment, testCase: Case): Promise<unknown> {
    return (await this.#requireRunner(assignment)).findExpected(testCase);
  }

  /** Plays an input on the model solution, whether or not it can do it, and without any `absent` files of its own. */
  async onModel(assignment: Assignment, input: unknown, absent?: readonly string[]): Promise<ModelRun> {
    return (await this.#requireRunner(assignment)).onModel(input, { absent });
  }

  /** The same in a plain run outside the sandbox, to learn whether the sandbox is why it fails. Nothing if it is off. */
  async onModelOutside(assignment: Assignment, input: unknown): Promise<ModelRun | undefined> {
    if (this.settings.confinedBy === undefined) return undefined;
    const toolchain = await this.#unconfined.get(assignment.language);
    const runner = await AssignmentRunner.open(assignment, toolchain, this.#pool, {}, () =>
      Promise.resolve(undefined),
    );
    return runner.onModel(input, { isPlain: true }).finally(() => runner.close());
  }

  /** Lends `work` a place to try edited copies of these files. */
  async withWorkbench<Value>(
    assignment: Assignment,
    submission: Pick<Submission, "files">,
    work: (workbench: Workbench) => Promise<Value>,
  ): Promise<Value> {
    const runner = await this.#requireRunner(assignment);
    const workbench = runner.workbench(await readContent(submission, assignment));
    try {
      return await work(workbench);
    } finally {
      await workbench.close();
    }
  }

  async close(): Promise<void> {
    try {
      for (const opened of await Promise.allSettled(this.#byAssignment.values())) {
        if (opened.status === "fulfilled") await opened.value.close();
      }
    } finally {
      await Promise.all([this.#ownTools?.close(), this.#unconfined.close()]);
    }
  }

  #runnerFor(assignment: Assignment): Promise<AssignmentRunner> {
    const runner = this.#byAssignment.get(assignment) ?? this.#open(assignment);
    this.#byAssignment.set(assignment, runner);
    return runner;
  }

  #requireRunner(assignment: Assignment): Promise<AssignmentRunner> {
    return this.#runnerFor(assignment).catch((error: unknown) => {
      throw error instanceof MissingRuntime ? new InputError(error.message) : error;
    });
  }

  async #open(assignment: Assignment): Promise<AssignmentRunner> {
    this.sandbox.hidden.push(dirname(assignment.folder), assignment.folder);
    const toolchain = await this.#toolchains.get(assignment.language);
    await requirePackages(assignment);
    const runner = await AssignmentRunner.open(assignment, toolchain, this.#pool, this.settings, (input) =>
      this.onModelOutside(assignment, input),
    );
    if (runner.mismatch) this.sandbox.warn(`${assignment.id}: ${mismatchText(runner.mismatch)}`);
    return runner;
  }
}

/** A package that the machine lacks must never look like a student's crash. */
async function requirePackages({ id, language, packages }: Assignment): Promise<void> {
  const lack = packages && (await languageCalled(language).missingPackages?.(packages));
  if (lack)
    throw new InputError(
      `${id} cannot be marked here. ${lack.text} To install what it needs, run: ${lack.command}`,
    );
}
