import { join } from "node:path";
import type { Suite } from "../core/assignment.js";
import type { AnyJudge } from "../core/judge.js";
import type { Judgement } from "../core/judgement.js";
import { mayIsolate, type SandboxMode } from "../sandbox/sandbox.js";
import type { Toolchain } from "../sandbox/toolchain.js";
import { digest } from "../support/digest.js";
import { GRADER_VERSION } from "../support/package.js";
import { Subject } from "./cached-program.js";
import { judgeIdentity } from "./judge-identity.js";
import { conduct } from "./judge-submission.js";
import { filesAt, Model } from "./model.js";
import { readContent, type WorkContent } from "./read-work.js";
import { Memo } from "./run-cache.js";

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
    private readonly suite: Suite,
    private readonly judge: AnyJudge,
    private readonly toolchain: Toolchain,
    private readonly options: StationOptions,
  ) {
    const { language, main, limits } = suite;
    const settings = { language, main, limits, options: suite.options, fresh: options.fresh === true };
    this.#conditions = digest(
      GRADER_VERSION,
      toolchain.version,
      judgeIdentity(suite),
      settings,
      mayIsolate(options.sandbox),
    );
    this.#questions = digest(
      suite.parts,
      ...suite.cases.map(({ name, hidden, input, expected }) => [name, hidden, input, expected]),
    );
  }

  static async open(
    suite: Suite,
    judge: AnyJudge,
    toolchain: Toolchain,
    options: StationOptions,
  ): Promise<Station> {
    const station = new Station(suite, judge, toolchain, options);
    if (suite.model) station.#seatModel(await readContent({ files: filesAt(suite.model) }));
    return station;
  }

  async examine(work: WorkContent): Promise<{ judgement: Judgement; runs: number }> {
    const { suite, judge, model } = this;
    const { memo, subject } = this.#seat(work);
    const key = digest(this.#questions, work.paths);
    const known = memo.get<{ key: string; judgement: Judgement }>("judgement");
    if (known?.key === key) return { judgement: known.judgement, runs: 0 };
    try {
      const judgement = await conduct({ suite, judge, work, subject, model });
      // The grader's own failure may pass, so the next run tries again.
      const failed = [...judgement.examples, ...judgement.findings].some(
        ({ code }) => code === "grader-error",
      );
      return {
        judgement: failed ? judgement : memo.set("judgement", { key, judgement }).judgement,
        runs: subject.runs,
      };
    } finally {
      await subject.close();
      memo.save();
    }
  }

  async close(): Promise<void> {
    await this.#closeModel?.();
  }

  #seatModel(work: WorkContent): void {
    const { memo, subject } = this.#seat(work, "model");
    this.model = new Model(this.suite, this.judge, subject);
    this.#questions = digest(this.#questions, work.key);
    this.#closeModel = () => subject.close().then(() => memo.save());
  }

  #seat({ key, texts, files }: WorkContent, role = "student"): { memo: Memo; subject: Subject } {
    const { cacheFolder } = this.options;
    const memo = new Memo(cacheFolder && join(cacheFolder, "runs", digest(this.#conditions, role, key)));
    const { main, limits } = this.suite;
    const order = { main, texts, files, limits, driver: this.judge.driver };
    return { memo, subject: new Subject(this.toolchain, order, memo) };
  }
}
