import type { Submission } from "../intake/submission.js";
import type { Trial } from "../judge/judge.js";
import type { Judgement } from "../judge/judgement.js";
import type { Case, Suite } from "../suite/suite.js";

export type SandboxMode = "auto" | "require" | "off";

export interface ExaminerOptions {
  /** Where results are kept between runs. Without it, nothing is. */
  cacheFolder?: string;
  /** Starts a new process for every run. */
  fresh?: boolean;
  sandbox?: SandboxMode;
  /** Called once for each thing that this machine lacks. */
  onWarning?: (message: string) => void;
}

export interface Examiner {
  /** Never rejects for anything that a submission does. Several may be under way at once. */
  examine(suite: Suite, submission: Submission): Promise<Judgement>;
  /** What the suite's model solution does with a case. Throws InputError if it does not build or finish. */
  runModel(suite: Suite, testCase: Case): Promise<Trial<unknown, unknown>>;
  /** How many times student code has been run, cached results aside. */
  readonly runs: number;
  close(): Promise<void>;
}

export declare function openExaminer(options?: ExaminerOptions): Promise<Examiner>;
