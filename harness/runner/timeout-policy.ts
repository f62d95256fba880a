import type { Note } from "../core/finding.js";
import type { Limits } from "../core/program.js";

const FULL_LENGTH_TIMEOUTS = 3;
const SHORT_FRACTION = 0.1;
const SHORTEST_SECONDS = 0.2;
const MOST_IN_A_ROW = 24;

/** How one run went: its processor time, or that it ran out of time. */
export type Pace = number | "timeout";

/** Keeps a program that hangs from holding up the class. */
export class TimeoutPolicy {
  #timeouts = 0;
  #inARow = 0;
  #slowest = 0;

  constructor(private readonly full: Limits) {}

  get isShort(): boolean {
    return this.#timeouts >= FULL_LENGTH_TIMEOUTS;
  }

  get isSpent(): boolean {
    return this.#inARow >= MOST_IN_A_ROW;
  }

  /** A program that is slow but does finish keeps enough time to go on doing so. */
  get limits(): Limits {
    if (!this.isShort) return this.full;
    const short = Math.max(SHORTEST_SECONDS, SHORT_FRACTION * this.full.cpuSeconds, 2 * this.#slowest);
    return { ...this.full, cpuSeconds: Math.min(this.full.cpuSeconds, Math.ceil(short * 10 - 1e-9) / 10) };
  }

  record(pace: Pace): void {
    this.#inARow = pace === "timeout" ? this.#inARow + 1 : 0;
    if (pace === "timeout") this.#timeouts++;
    else this.#slowest = Math.max(this.#slowest, pace);
  }

  notes(): Note[] {
    if (!this.isShort) return [];
    const shortened = `After ${FULL_LENGTH_TIMEOUTS} time-outs, the other cases got a much shorter time limit.`;
    const spent = `After ${MOST_IN_A_ROW} time-outs in a row, the remaining cases were counted as time-outs unrun.`;
    return [{ text: shortened }, ...(this.isSpent ? [{ text: spent, needsReview: true }] : [])];
  }
}
