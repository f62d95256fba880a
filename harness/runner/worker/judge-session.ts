import seedrandom from "seedrandom";
import type { Finding } from "../../core/finding.js";
import type { AnyJudge, Context, JudgedTrial, Review, Work } from "../../core/judge.js";
import type { Program } from "../../core/program.js";
import { cloneAsJson } from "../../support/json.js";
import { pairUp } from "../../support/lists.js";
import { BatchedPlay, type StartRun } from "./batched-play.js";
import type {
  AnyTrial,
  BatchedRun,
  PlayProgress,
  ProgramInfo,
  Varied,
  VariedCase,
  Variety,
} from "./protocol.js";

/** `smaller` may never end. Shrinking plays 40 inputs at most, so twice that many always holds enough new ones. */
const MAX_SMALLER_INPUTS = 82;
/** `vary` may give nothing, or an input that it gave before. */
const TRIES_PER_INPUT = 10;

/**
 * A judge's steps on one submission; see `WorkerCalls`. What the judge learns stays in its thread, because what
 * `study` returns need not be plain data.
 */
export class JudgeSession {
  #program: ProgramInfo | undefined;
  #setup: unknown;
  #pausedPlays: BatchedPlay[] = [];
  #trials: AnyTrial[] = [];
  #context: Context<unknown, unknown> | undefined;
  readonly #judged = new Map<number, JudgedTrial<unknown, unknown>>();

  constructor(
    private readonly judge: AnyJudge,
    private readonly start: StartRun,
  ) {}

  use(program: ProgramInfo | undefined, setup: unknown): void {
    this.#program = program;
    this.#setup = setup;
  }

  async prepare(): Promise<unknown> {
    return cloneAsJson(await this.judge.prepare?.(this.#runnableProgram()));
  }

  async play(input: unknown, expected: unknown, start = this.start): Promise<unknown> {
    return cloneAsJson(await this.judge.play(input, this.#runnableProgram(start), this.#setup, expected));
  }

  startPlays(trials: Pick<AnyTrial, "input" | "expected">[]): Promise<PlayProgress[]> {
    return this.#followPlays(
      trials.map(({ input, expected }) => new BatchedPlay((start) => this.play(input, expected, start))),
    );
  }

  resumePlays(runs: BatchedRun[]): Promise<PlayProgress[]> {
    for (const [play, run] of pairUp(this.#pausedPlays, runs)) play.resume(run);
    return this.#followPlays(this.#pausedPlays);
  }

  async study(trials: AnyTrial[]): Promise<void> {
    const program = required(this.#program, "program");
    const setup = this.#setup;
    this.#trials = trials;
    this.#context = { program, setup, habits: await this.judge.study?.(trials, setup) };
  }

  async assess(number: number, smallerTrial?: AnyTrial): Promise<Finding[]> {
    const trial = required(smallerTrial ?? this.#trials[number], "trial");
    const found = await this.judge.assess(trial, required(this.#context, "context"));
    const findings = found.map((finding) => ({ ...finding, case: trial.name }));
    this.#judged.set(number, { ...trial, findings });
    return findings;
  }

  size(number: number): number {
    const { input } = required(this.#trials[number], "trial");
    return Number(this.judge.size?.(input) ?? JSON.stringify(input).length);
  }

  smaller(number: number, findingIndex: number): unknown[] {
    const trial = required(this.#judged.get(number), "trial");
    const finding = required(trial.findings[findingIndex], "finding");
    const inputs = new Set<string>();
    for (const input of this.judge.smaller?.(trial, finding) ?? []) {
      inputs.add(JSON.stringify(input ?? null));
      if (inputs.size === MAX_SMALLER_INPUTS) break;
    }
    return [...inputs].map((json): unknown => JSON.parse(json));
  }

  vary(cases: VariedCase[], { seed, count, isBold, numbers = [] }: Variety): Varied[] {
    const variation = { random: seedrandom.alea(seed), isBold, numbers };
    const inputs = cases.map(({ input }) => input);
    // What is made after a public case may become one, so it borrows nothing from a hidden case.
    const publicInputs = cases.flatMap(({ input, hidden }) => (hidden ? [] : [input]));
    const seen = new Set(inputs.map((input) => JSON.stringify(input)));
    const found: Varied[] = [];
    for (let tries = 0; found.length < count && tries < count * TRIES_PER_INPUT; tries++) {
      const like = tries % inputs.length;
      const input = this.judge.vary?.(inputs[like], cases[like]?.hidden ? inputs : publicInputs, variation);
      const json = JSON.stringify(input) as string | undefined;
      if (json === undefined || seen.has(json)) continue;
      seen.add(json);
      found.push({ like, input: JSON.parse(json) });
    }
    return found;
  }

  async review(): Promise<Review | undefined> {
    const assessed = this.#trials.flatMap((_, number) => this.#judged.get(number) ?? []);
    return this.judge.review?.(assessed, required(this.#context, "context"));
  }

  async inspect(work: Omit<Work, "program">): Promise<Review | undefined> {
    const program = this.#program && { program: this.#runnableProgram() };
    return this.judge.inspect?.({ ...work, ...program }, this.#setup);
  }

  async #followPlays(plays: readonly BatchedPlay[]): Promise<PlayProgress[]> {
    const progress = await Promise.all(plays.map((play) => play.progress));
    this.#pausedPlays = plays.filter((_, index) => "task" in (progress[index] ?? {}));
    return progress;
  }

  #runnableProgram(start = this.start): Program {
    return {
      ...required(this.#program, "program"),
      call: (name, args, options) => start({ kind: "call", name, args, options }),
      converse: (answer, options) => start({ kind: "converse", options }, answer),
      evaluate: (source, options, answer) =>
        start({ kind: "evaluate", source, options, showsAll: answer && true }, answer),
      test: (file, id, options) => start({ kind: "test", file, id, options }),
      listTests: (file, options) => start({ kind: "list-tests", file, options }),
      drive: (request) => start({ kind: "drive", request }),
    };
  }
}

export function required<Value>(value: Value | undefined, what: string): Value {
  if (value === undefined) throw new Error(`a step was called before there was a ${what}`);
  return value;
}
