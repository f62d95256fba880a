import { JudgeThread } from "./judge-thread.js";

let spare: JudgeThread | undefined;

/** Starts a thread ahead of need, for a command that has other things to load meanwhile. */
export function startSpareThread(languages: string[]): void {
  spare ??= new JudgeThread();
  spare.call((rpc) => rpc.warmUp(languages)).catch(() => undefined);
}

/** Lends each submission a thread of its own. None starts until a judge is needed, so a regrade starts none. */
export class ThreadPool {
  #idle: JudgeThread[] = [];

  take(): JudgeThread {
    this.#idle = [...this.#idle, ...(spare ? [spare] : [])].filter((thread) => !thread.hasStopped);
    spare = undefined;
    return this.#idle.pop() ?? new JudgeThread();
  }

  async giveBack(thread: JudgeThread): Promise<void> {
    const isClean = await thread.call((rpc) => rpc.close()).catch(() => false);
    if (isClean) this.#idle.push(thread);
    else thread.stop("the judge left work behind");
  }

  close(): void {
    for (const thread of this.#idle.splice(0)) thread.stop("marking has ended");
  }
}
