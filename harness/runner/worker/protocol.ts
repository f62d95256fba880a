// What the main thread and a judge's worker thread ask of each other. The main thread keeps the hosts and the
// cache, so it can end a worker at any moment and lose nothing but the step that was under way.
import type { Assignment } from "../../core/assignment.js";
import type { FaultTitles } from "../../core/fault-titles.js";
import type { Finding } from "../../core/finding.js";
import type { Review, Trial, Work } from "../../core/judge.js";
import type { Program, Run } from "../../core/program.js";
import type { Read } from "../../core/type-ahead.js";
import type { BatchedTask, RunRequest } from "../../sandbox/toolchain.js";
import type { Problem } from "../../support/errors.js";

/** The parts of a `Program` that are data. */
export type ProgramInfo = Pick<Program, "main" | "sources" | "outline">;

export interface JudgeInfo {
  driver?: string;
  titles: FaultTitles;
}

/** What to ask of the judge's `vary`: `count` new inputs, made from this seed. */
export interface Variety {
  seed: string;
  count: number;
  isBold: boolean;
  numbers?: number[];
}

export type VariedCase = Pick<AnyTrial, "input" | "hidden">;

export interface Varied {
  /** The index of the case that it was made from. */
  like: number;
  input: unknown;
}

export type AnyTrial = Trial<unknown, unknown>;

/** A batched play wants a run, has ended, or has to be played alone. */
export type PlayProgress = Omit<BatchedTask, "seed"> | { seen: unknown } | undefined;

export interface BatchedRun {
  run: Run;
  reads: Read[];
}

/** Trials are numbered: first the cases, in the order given to `study`, then the smaller inputs that are tried. */
export interface WorkerCalls {
  /** Loads the parsers of these languages ahead of need. */
  warmUp(languages: string[]): void;
  /** Starts on a submission. The assignment is sent only the first time that its number is used. */
  open(number: number, assignment?: Assignment): JudgeInfo | { problems: readonly Problem[] };
  /** Sets what the steps that follow work on. */
  use(program: ProgramInfo | undefined, setup: unknown): void;
  prepare(): unknown;
  play(input: unknown, expected: unknown): unknown;
  /** Starts several plays, and pauses each at its first run. */
  startPlays(trials: Pick<AnyTrial, "input" | "expected">[]): PlayProgress[];
  /** Takes a run for each play that wanted one, and goes on with those plays. */
  resumePlays(runs: BatchedRun[]): PlayProgress[];
  study(trials: AnyTrial[]): void;
  assess(number: number, smallerTrial?: AnyTrial): Finding[];
  size(number: number): number;
  smaller(number: number, findingIndex: number): unknown[];
  /** Up to `count` new inputs, each with the index of the one that it was made after. */
  vary(cases: VariedCase[], variety: Variety): Varied[];
  review(): Review | undefined;
  inspect(work: Omit<Work, "program">): Review | undefined;
  /** Ends the submission. False if the judge left a timer behind, which could go off during the next one. */
  close(): boolean;
  /** Asks the judge what to type in a run that it started. */
  answer(run: number, printed: string, errors: string): string | null | undefined;
}

export interface MainCalls {
  run(number: number, request: RunRequest): Run;
  /** See `JudgeThread.id`. */
  started(threadId: number | undefined): void;
}

/** The calls as their own side writes them: any may be asynchronous. */
export type Served<Calls> = {
  [Name in keyof Calls]: Calls[Name] extends (...args: infer Args) => infer Value
    ? (...args: Args) => Value | Promise<Value>
    : never;
};
