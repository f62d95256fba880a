import { join } from "node:path";
import type { Assignment } from "../core/assignment.js";
import type { AnyJudge } from "../core/judge.js";
import type { Judgement } from "../core/judgement.js";
import { mayIsolate, type SandboxMode } from "../sandbox/sandbox.js";
import type { Toolchain } from "../sandbox/toolchain.js";
import { digest } from "../support/digest.js";
import { GRADER_VERSION } from "../support/package.js";
import { CachedProgram } from "./cached-program.js";
import { judgeIdentity } from "./judge-identity.js";
import { conduct } from "./judge-submission.js";
import { filesAt, Model } from "./model.js";
import { readContent, type WorkContent } from "./read-work.js";
import { RunCache } from "./run-cache.js";

export interface StationOptions {
  cacheFolder?: string;
  fresh?: boolean;
  sandbox?: SandboxMode;
}

/** Examines the submissions of one assignment, recalling whatever has not changed. */
export class Station {
  model: Model | undefined;
  /** Everything but the submission and the case that can change what a run does. */
  readonly #conditions: string;
  #questions: string;
  #closeModel: (() => Promise<void>) | undefined;

  private constructor(
    private readonly assignment: Assignment,
    private readonly judge: AnyJudge,
    private readonly toolchain: Toolchain,
    private readonly options: StationOptions,
  ) {
    const { language, main, limits } = assignment;
    const settings = { language, main, limits, options: assignment.options, fresh: options.fresh === true };
    this.#conditions = digest(
      GRADER_VERSION,
      toolchain.version,
      judgeIdentity(assignment),
      settings,
      mayIsolate(options.sandbox),
    );
    this.#questions = digest(
      assignment.parts,
      ...assignment.cases.map(({ name, hidden, input, expected }) => [name, hidden, input, expected]),
    );
  }

  static async open(
    assignment: Assignment,
    judge: AnyJudge,
    toolchain: Toolchain,
    options: StationOptions,
  ): Promise<Station> {
    const station = new Station(assignment, judge, toolchain, options);
    if (assignment.model) station.#seatModel(await readContent({ files: filesAt(assignment.model) }));
    return station;
  }

  async examine(work: WorkContent): Promise<{ judgement: Judgement; runs: number }> {
    const { assignment, judge, model } = this;
    const { cache, subject } = this.#seat(work);
    const key = digest(this.#questions, work.paths);
    const known = cache.get<{ key: string; judgement: Judgement }>("judgement");
    if (known?.key === key) return { judgement: known.judgement, runs: 0 };
    try {
      const judgement = await conduct({ assignment, judge, work, subject, model });
      // The grader's own failure may pass, so the next run tries again.
      const failed = [...judgement.examples, ...judgement.findings].some(
        ({ code }) => code === "grader-error",
      );
      return {
        judgement: failed ? judgement : cache.set("judgement", { key, judgement }).judgement,
        runs: subject.runs,
      };
    } finally {
      await subject.close();
      cache.save();
    }
  }

  async close(): Promise<void> {
    await this.#closeModel?.();
  }

  #seatModel(work: WorkContent): void {
    const { cache, subject } = this.#seat(work, "model");
    this.model = new Model(this.assignment, this.judge, subject);
    this.#questions = digest(this.#questions, work.key);
    this.#closeModel = () => subject.close().then(() => cache.save());
  }

  #seat({ key, texts, files }: WorkContent, role = "student"): { cache: RunCache; subject: CachedProgram } {
    const { cacheFolder } = this.options;
    const cache = new RunCache(cacheFolder && join(cacheFolder, "runs", digest(this.#conditions, role, key)));
    const { main, limits } = this.assignment;
    const order = { main, texts, files, limits, driver: this.judge.driver };
    return { cache, subject: new CachedProgram(this.toolchain, order, cache) };
  }
}
