import type { Ending } from "../core/program.js";
import { measureTree } from "./process-tree.js";

const TICK_SECONDS = 0.1;
const MOST_PROCESSES = 100;

export interface Allowance {
  cpuSeconds: number;
  /** How long every thread may be asleep. Waiting for a free core does not count. */
  idleSeconds: number;
  memoryMb: number;
}

/**
 * Backs up a host's own limits from outside, where the program cannot interfere. It counts ticks rather than
 * reading the clock, so that a suspended laptop or a busy grader times nobody out.
 */
export class Watchdog {
  readonly #timer: NodeJS.Timeout;
  #ticks = 0;
  #idleTicks = 0;
  #cpuAtStart: number | undefined;

  constructor(pid: number, allowance: Allowance, bite: (ending: Ending) => void) {
    this.#timer = setInterval(() => {
      const ending = this.#check(pid, allowance);
      if (ending) bite(ending);
    }, TICK_SECONDS * 1000);
  }

  /** The program asked for input, so any sleep until now was the grader's doing. */
  feed(): void {
    this.#idleTicks = 0;
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  #check(pid: number, allowance: Allowance): Ending | undefined {
    const usage = measureTree(pid);
    const backstop = usage ? 60 + 30 * allowance.cpuSeconds : 5 + 5 * allowance.cpuSeconds;
    if (++this.#ticks * TICK_SECONDS > backstop) {
      return { kind: "timeout", detail: `it had not finished after ${Math.round(backstop)} s` };
    }
    if (!usage) return undefined;
    this.#cpuAtStart ??= usage.cpuSeconds;
    if (usage.cpuSeconds - this.#cpuAtStart > allowance.cpuSeconds) return { kind: "timeout" };
    if (usage.memoryMb > allowance.memoryMb) return { kind: "memory-limit" };
    if (usage.pids.length > MOST_PROCESSES)
      return { kind: "memory-limit", detail: "it started too many processes" };
    if (!usage.runnable && ++this.#idleTicks * TICK_SECONDS > allowance.idleSeconds) {
      return { kind: "timeout", detail: "it was waiting for something other than input" };
    }
    return undefined;
  }
}
