import { pathToFileURL } from "node:url";
import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import { errorMessage } from "../../support/errors.js";
import { packagePath } from "../../support/package.js";
import { WORKER_BUNDLE } from "./entry-path.js";

const MEMORY_LIMITS = { maxOldGenerationSizeMb: 2048, maxYoungGenerationSizeMb: 16 };

/** The judge's thread is gone: it met its deadline, ran out of memory, exited or threw outside any step. */
export class JudgeStopped extends Error {
  override readonly name = "JudgeStopped";

  /** With `wasShared`, any step of any of the thread's submissions may be the cause. */
  constructor(
    reason: string,
    readonly wasShared = false,
  ) {
    super(reason);
  }
}

export function isSharedStop(error: unknown): boolean {
  return error instanceof JudgeStopped && error.wasShared;
}

/** One worker thread, seen from outside. Each submission that it serves has a channel of its own. */
export class JudgeThread {
  /** The system's id of the thread, by which Linux tells its processor time. */
  id: number | undefined;
  submissions = 0;
  /** Set while it has only submissions that are judged again, each alone, if it stops. */
  isShared = false;
  stopped: JudgeStopped | undefined;
  readonly #worker: Worker;
  readonly #stopListeners: ((error: JudgeStopped) => void)[] = [];

  constructor() {
    // Given as code, not as a file, so that it starts under `node --input-type=module` too.
    const code = `import(${JSON.stringify(pathToFileURL(packagePath(WORKER_BUNDLE)).href)})`;
    this.#worker = new Worker(code, { eval: true, resourceLimits: MEMORY_LIMITS });
    this.#worker.on("error", (error) => this.stop(`the judge failed: ${errorMessage(error)}`));
    this.#worker.on("exit", () => this.stop("the judge called process.exit()"));
    // While a call is under way, its deadline's timer keeps the process alive.
    this.#worker.unref();
  }

  connect(onStop: (error: JudgeStopped) => void): MessagePort {
    const { port1, port2 } = new MessageChannel();
    this.#worker.postMessage(port2, [port2]);
    this.#stopListeners.push(onStop);
    return port1;
  }

  /** Ends the thread, whatever it is doing. Calls under way reject. */
  stop(reason: string): void {
    if (this.stopped) return;
    this.stopped = new JudgeStopped(reason, this.isShared);
    for (const listener of this.#stopListeners) listener(this.stopped);
    void this.#worker.terminate();
  }
}
