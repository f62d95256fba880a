import type { Note } from "../core/finding.js";
import type { Limits } from "../core/program.js";

/** Three time-outs show that a program hangs, and is not just unlucky. */
const FULL_LENGTH_TIMEOUTS = 3;
/** The shortened limit is this part of the full one, but never less than MIN_SHORTENED_SECONDS. */
const SHORT_FRACTION = 0.1;
const MIN_SHORTENED_SECONDS = 0.2;
/** A program that does finish some cases keeps this many times what its slowest took. */
const SLOWEST_MARGIN = 2;
/** With the default limit, a program that always hangs then costs about 10 s in all. */
const MAX_TIMEOUTS_IN_A_ROW = 24;

/** A run's processor time, or that it ran out of time. */
export type RunTime = number | "timeout";

/** Keeps a program that hangs from holding up the class. With a 2 s limit, its fourth try gets only 0.2 s. */
export class TimeoutPolicy {
  #timeouts = 0;
  #inARow = 0;
  #slowest = 0;
  #metShortLimit = false;

  constructor(private readonly full: Limits) {}

  get hasTimedOut(): boolean {
    return this.#timeouts > 0;
  }

  get isShortened(): boolean {
    return this.#timeouts >= FULL_LENGTH_TIMEOUTS;
  }

  get hasGivenUp(): boolean {
    return this.#inARow >= MAX_TIMEOUTS_IN_A_ROW;
  }

  get limits(): Limits {
    if (!this.isShortened) return this.full;
    const short = Math.max(
      MIN_SHORTENED_SECONDS,
      SHORT_FRACTION * this.full.cpuSeconds,
      SLOWEST_MARGIN * this.#slowest,
    );
    return { ...this.full, cpuSeconds: Math.min(this.full.cpuSeconds, Math.ceil(short * 10 - 1e-9) / 10) };
  }

  record(time: RunTime): void {
    this.#metShortLimit ||= time === "timeout" && this.limits.cpuSeconds < this.full.cpuSeconds;
    this.#inARow = time === "timeout" ? this.#inARow + 1 : 0;
    if (time === "timeout") this.#timeouts++;
    else this.#slowest = Math.max(this.#slowest, time);
  }

  notes(): Note[] {
    if (!this.isShortened) return [];
    const shortened = `The program ran out of time ${FULL_LENGTH_TIMEOUTS} times, so later cases got a much shorter time limit.`;
    // A case that ran out of the shorter limit might have finished within the full one.
    const gaveUp = `The program ran out of time ${MAX_TIMEOUTS_IN_A_ROW} times in a row, so the remaining cases were not run. They earn no points unless staff decide otherwise.`;
    return [
      { text: shortened, ...(this.#metShortLimit && { needsReview: true }) },
      ...(this.hasGivenUp ? [{ text: gaveUp, needsReview: true }] : []),
    ];
  }
}
