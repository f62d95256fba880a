import { JudgeChannel } from "./judge-channel.js";
import { JudgeThread } from "./judge-thread.js";

/** A bundled judge takes at most about a third of a submission's time, and each thread loads and optimises it anew. */
const MAX_SUBMISSIONS_IN_THREAD = 3;

let spare: JudgeChannel | undefined;

/** Starts a thread ahead of need, for a command that has other things to load meanwhile. */
export function startSpareThread(languages: string[]): void {
  spare ??= new JudgeChannel(new JudgeThread());
  spare.call((rpc) => rpc.warmUp(languages)).catch(() => undefined);
}

/** Lends each submission a channel to a thread. A regrade with nothing changed asks for none. */
export class ThreadPool {
  #idle: JudgeChannel[] = [];
  readonly #shared = new Set<JudgeThread>();
  #allowsSharing = true;

  take(mayShare: boolean): JudgeChannel {
    this.#idle = [...this.#idle, ...(spare ? [spare] : [])].filter(({ thread }) => !thread.stopped);
    spare = undefined;
    const shares = mayShare && this.#allowsSharing;
    const thread =
      [...(shares ? this.#shared : [])].find(hasRoom) ??
      this.#idle.findLast((each) => each.thread.submissions === 0)?.thread ??
      new JudgeThread();
    thread.submissions++;
    thread.isShared = shares;
    if (shares) this.#shared.add(thread);
    const index = this.#idle.findIndex((each) => each.thread === thread);
    return index < 0 ? new JudgeChannel(thread) : this.#idle.splice(index, 1)[0]!;
  }

  async giveBack(channel: JudgeChannel): Promise<void> {
    const { thread } = channel;
    const isClean = await channel.call((rpc) => rpc.close()).catch(() => false);
    if (isClean) this.#idle.push(channel);
    else thread.stop("the judge left work behind");
    if (--thread.submissions === 0) this.#shared.delete(thread);
  }

  /** From now on each submission has a thread of its own, so that a stop shows its cause. */
  stopSharing(): void {
    this.#allowsSharing = false;
  }

  close(): void {
    for (const { thread } of this.#idle.splice(0)) thread.stop("marking has ended");
  }
}

function hasRoom({ stopped, submissions }: JudgeThread): boolean {
  return !stopped && submissions < MAX_SUBMISSIONS_IN_THREAD;
}
