import type { Run } from "../../core/program.js";
import { confirmTyping, type Forecaster, typeNothing } from "../../core/type-ahead.js";
import type { RunRequest } from "../../sandbox/toolchain.js";
import { cloneAsJson } from "../../support/json.js";
import type { BatchedRun, PlayProgress } from "./protocol.js";

export type StartRun = (request: RunRequest, answer?: Forecaster) => Promise<Run>;

/** A judge's `play` that pauses at each run, so that the runs of many plays can go to the host in one batch. */
export class BatchedPlay {
  /** Where it has got to since it was last resumed. */
  progress: Promise<PlayProgress>;
  #report!: (progress: PlayProgress) => void;
  #resume: ((run: BatchedRun) => void) | undefined;

  constructor(play: (start: StartRun) => Promise<unknown>) {
    this.progress = this.#awaitProgress();
    play((request, answer) => this.#pause(request, answer)).then(
      (seen) => this.#report({ seen }),
      // It is played again alone, and fails there if the fault is real.
      () => this.#report(undefined),
    );
  }

  resume(run: BatchedRun): void {
    this.progress = this.#awaitProgress();
    this.#resume?.(run);
  }

  #awaitProgress(): Promise<PlayProgress> {
    return new Promise((resolve) => (this.#report = resolve));
  }

  async #pause(request: RunRequest, answer: Forecaster = typeNothing): Promise<Run> {
    const typeAhead = answer.forecast?.();
    if (!typeAhead || request.options?.plain || this.#resume) throw new Error("this run cannot be batched");
    const { run, reads } = await new Promise<BatchedRun>((resolve) => {
      this.#resume = resolve;
      this.#report({ task: cloneAsJson(request), typeAhead });
    });
    this.#resume = undefined;
    if (!confirmTyping(answer, typeAhead, reads)) throw new Error("the forecast was wrong");
    return run;
  }
}
