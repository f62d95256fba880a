import { join } from "node:path";
import type { Assignment, Case } from "../core/assignment.js";
import type { Judgement } from "../core/judgement.js";
import { builtInKind, getJudgeKind, needsModel } from "../judges/registry.js";
import { languageCalled } from "../languages/registry.js";
import { isSource } from "../languages/source-files.js";
import { type Mismatch, findMismatch } from "../languages/versions.js";
import type { BuildOrder, Toolchain } from "../sandbox/toolchain.js";
import { digest } from "../support/digest.js";
import { InputError } from "../support/errors.js";
import { packagePath } from "../support/package.js";
import { CachedProgram } from "./cached-program.js";
import { type Dependencies, findDependencies } from "./dependencies.js";
import { findHiddenInputs } from "./hidden-inputs.js";
import { judgeSubmission } from "./judge-submission.js";
import { Model, modelTooLarge, type ModelPlayOptions, type ModelRun, type PlayOutside } from "./model.js";
import { type PublicParts, findPublicParts } from "./public-parts.js";
import { oversizedProgram, readContent, type WorkContent } from "./read-work.js";
import { RunCache } from "./run-cache.js";
import { filesAt, resourcePaths, stagedResources } from "./staff-files.js";
import { Workbench } from "./workbench.js";
import { isSharedStop } from "./worker/judge-thread.js";
import { judgeInfo, type RemoteJudge, withJudge } from "./worker/remote-judge.js";
import type { ThreadPool } from "./worker/thread-pool.js";

export interface RunSettings {
  cacheFolder?: string;
  fresh?: boolean;
  /** The name of the sandbox's method, if there is one. */
  confinedBy?: string;
}

interface Judged {
  judgement: Judgement;
  /** How many times the program was run for it. */
  runs: number;
}

/** Judges the submissions of one assignment, and takes from the cache whatever has not changed. */
export class AssignmentRunner {
  /** Set if the runtime is not of the version that the assignment states. */
  readonly mismatch: Mismatch | undefined;
  readonly #dependencies: Dependencies;
  readonly #order: Omit<BuildOrder, "texts" | "files">;
  /** Set if hidden cases add code or files to a build. */
  readonly #publicParts: PublicParts | undefined;
  #model: Model | undefined;
  #modelWithoutHiddenInputs: Model | undefined;

  private constructor(
    private readonly assignment: Assignment,
    private readonly toolchain: Toolchain,
    private readonly pool: ThreadPool,
    private readonly settings: RunSettings,
  ) {
    this.#dependencies = findDependencies(assignment);
    const { language, languageVersion } = assignment;
    this.mismatch = findMismatch(languageCalled(language), languageVersion, toolchain.languageVersion);
    const kind = getJudgeKind(assignment);
    this.#order = {
      main: assignment.main,
      languageVersion,
      compilerFlags: assignment.compilerFlags,
      packages: assignment.packages,
      limits: assignment.limits,
      supplied: stagedResources(assignment, "supplied"),
      tests: stagedResources(assignment, "tests"),
      modelFiles: assignment.modelFiles,
      modelTypes: assignment.modelTypes,
      libraries: resourcePaths(assignment, "lib").map(({ file }) => file),
      upcoming: assignment.cases.flatMap(({ input }) => kind.predictRequests?.(input) ?? []),
    };
    this.#publicParts = findPublicParts(assignment, this.#order);
  }

  static async open(
    assignment: Assignment,
    toolchain: Toolchain,
    pool: ThreadPool,
    settings: RunSettings,
    playOutside: PlayOutside,
  ): Promise<AssignmentRunner> {
    const runner = new AssignmentRunner(assignment, toolchain, pool, settings);
    const kind = builtInKind(assignment.judge);
    runner.#order.driver = kind
      ? kind.driverFolder && packagePath(kind.driverFolder)
      : (await judgeInfo(pool, assignment)).driver;
    if (assignment.model !== undefined) await runner.#openModel(assignment.model, playOutside);
    return runner;
  }

  async judge(work: WorkContent): Promise<Judged> {
    // It is kept apart from the runs, which are many times as large and which a regrade seldom needs.
    const kept = this.#openCache(work, "judgement");
    const key = digest(this.#dependencies.verdicts, work.paths, work.leftOut);
    const known = kept.get<{ key: string; judgement: Judgement }>("judgement");
    if (known?.key === key) return { judgement: known.judgement, runs: 0 };
    // An instructor's judge may keep state in its module, or count on having one case at a time.
    const judged = await this.#judgeAnew(work, builtInKind(this.assignment.judge) !== undefined);
    // The grader's own failure may not happen again, so it is not cached.
    const { examples, findings } = judged.judgement;
    if ([...examples, ...findings].some(({ code }) => code === "grader-error")) return judged;
    const { judgement } = kept.set("judgement", { key, judgement: judged.judgement });
    kept.save();
    return { ...judged, judgement };
  }

  workbench(work: WorkContent): Workbench {
    const { assignment, toolchain, pool } = this;
    const cache = this.#openCache(work, digest("edits", this.#dependencies.verdicts, work.paths));
    return new Workbench({
      assignment,
      toolchain,
      pool,
      order: this.#order,
      work,
      model: this.#model,
      cache,
    });
  }

  /** What the judge saw of the model solution. */
  async findExpected(testCase: Case): Promise<unknown> {
    if (this.assignment.rules) await this.#model?.checkRules();
    if (!needsModel(this.assignment, testCase)) return undefined;
    const model = this.#requireModel();
    return (await withJudge(this.pool, this.assignment, (judge) => model.onCase(testCase, judge))).seen;
  }

  onModel(input: unknown, options: ModelPlayOptions): Promise<ModelRun> {
    const model = this.#requireModel();
    return withJudge(this.pool, this.assignment, (judge) => model.play(input, judge, options));
  }

  async close(): Promise<void> {
    await this.#model?.close();
    await this.#modelWithoutHiddenInputs?.close();
  }

  async #judgeAnew(work: WorkContent, takesShortcuts: boolean): Promise<Judged> {
    const { assignment, mismatch } = this;
    const models = { model: this.#model, modelWithoutHiddenInputs: this.#modelWithoutHiddenInputs };
    const order = this.#orderFor(work);
    const publicOrder = this.#publicParts && { ...order, ...this.#publicParts };
    const program = new CachedProgram(this.toolchain, order, this.#openCache(work, "student"), publicOrder);
    const judgeWith = async (judge: RemoteJudge): Promise<Judged> => {
      const judgement = await judgeSubmission({ assignment, judge, work, program, ...models, mismatch });
      if (judge.stop?.wasShared) throw judge.stop;
      return { judgement, runs: program.runs };
    };
    try {
      return await withJudge(this.pool, assignment, judgeWith, takesShortcuts).finally(() => program.close());
    } catch (error) {
      if (!isSharedStop(error)) throw error;
      // Another submission may have stopped the thread, and must cost this one nothing.
      this.pool.stopSharing();
      return this.#judgeAnew(work, false);
    }
  }

  async #openModel(path: string, playOutside: PlayOutside): Promise<void> {
    const { assignment } = this;
    const work = await readContent({ files: filesAt(path) }, assignment);
    const huge = oversizedProgram(work, assignment);
    if (huge) throw modelTooLarge(path, huge.reason);
    const createModel = (role: string, supplied: BuildOrder["supplied"]): Model =>
      new Model(
        path,
        assignment.language,
        new CachedProgram(
          this.toolchain,
          { ...this.#orderFor(work), supplied, expectsPlainRuns: true },
          this.#openCache(work, role),
        ),
        work.files.map((file) => file.path).filter((each) => !isSource(each)),
        async (program) =>
          (await import("../languages/rules/check.js")).modelMistakes(program, work.texts, assignment),
        this.mismatch,
        playOutside,
      );
    this.#model = createModel("model", this.#order.supplied);
    if (this.#publicParts && findHiddenInputs(assignment).length > 0)
      this.#modelWithoutHiddenInputs = createModel("model without hidden inputs", this.#publicParts.supplied);
  }

  /** The cache also depends on the machine: a result from one runtime, or from another sandbox or none, is not reused. */
  #openCache({ key }: WorkContent, role: string): RunCache {
    const { cacheFolder, fresh = false, confinedBy } = this.settings;
    // A new case can change which files the others get.
    const hiddenInputs = findHiddenInputs(this.assignment);
    const name = digest(
      this.#dependencies.runs,
      hiddenInputs,
      this.toolchain.version,
      fresh,
      confinedBy,
      role,
      key,
    );
    return new RunCache(cacheFolder && join(cacheFolder, "runs", name));
  }

  #orderFor({ texts, files }: WorkContent): BuildOrder {
    return { ...this.#order, texts, files };
  }

  #requireModel(): Model {
    if (this.#model) return this.#model;
    throw new InputError(
      `${this.assignment.id} has no model solution. Name one with \`model:\` in assignment.yaml.`,
    );
  }
}
