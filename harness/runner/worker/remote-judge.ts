import type { Assignment } from "../../core/assignment.js";
import type { Finding } from "../../core/finding.js";
import type { Review, Work } from "../../core/judge.js";
import { InputError } from "../../support/errors.js";
import type { JudgeChannel, RunProgram, WorkerRpc } from "./judge-channel.js";
import { JudgeStopped } from "./judge-thread.js";
import type {
  AnyTrial,
  BatchedRun,
  JudgeInfo,
  PlayProgress,
  ProgramInfo,
  Varied,
  VariedCase,
  Variety,
} from "./protocol.js";
import type { ThreadPool } from "./thread-pool.js";

/** A program as a step of the judge needs it. */
export interface StepProgram {
  info: ProgramInfo;
  run: RunProgram;
}

type Ask<Value> = (rpc: WorkerRpc) => Promise<Value>;

/**
 * An assignment's judge, in a worker thread, for one submission. If the thread stops, the step that stopped it
 * is not tried again, and the other steps go on in a new thread. So a judge that loops in `smaller` still gets to
 * `review`, and one that loops in `assess` costs one deadline, not one for each case.
 */
export class RemoteJudge {
  readonly #stoppedSteps = new Map<string, JudgeStopped>();
  /** The calls that gave the thread its state, for a new thread to repeat. */
  readonly #journal: Ask<unknown>[] = [];
  #opened: { channel: JudgeChannel; info: Promise<JudgeInfo> } | undefined;
  #inUse: { program?: ProgramInfo; setup: unknown } | undefined;

  /**
   * With `takesShortcuts`, it may share its thread and play cases side by side. The caller must then start again without
   * them if `stop` was shared.
   */
  constructor(
    private readonly pool: ThreadPool,
    private readonly assignment: Assignment,
    readonly takesShortcuts = false,
  ) {}

  /** Throws InputError if the assignment names a module that is not a judge. */
  info(): Promise<JudgeInfo> {
    return this.#open().info;
  }

  prepare(program: StepProgram): Promise<unknown> {
    return this.#withProgram("prepare", program, undefined, (rpc) => rpc.prepare());
  }

  play(input: unknown, program: StepProgram, setup: unknown, expected?: unknown): Promise<unknown> {
    return this.#withProgram("play", program, setup, (rpc) => rpc.play(input, expected));
  }

  /** If the thread stops in this or in `resumePlays`, `play` is not blamed: the cases may yet be played one at a time. */
  async startPlays(
    trials: Pick<AnyTrial, "input" | "expected">[],
    program: ProgramInfo,
    setup: unknown,
  ): Promise<{ progress: PlayProgress[]; resumePlays(runs: BatchedRun[]): Promise<PlayProgress[]> }> {
    if (this.stop) throw this.stop;
    const { channel, info } = this.#open();
    const call = (ask: Ask<PlayProgress[]>): Promise<PlayProgress[]> =>
      info
        .then(() => channel.call(ask))
        .catch((error: unknown) => {
          if (error instanceof JudgeStopped && error.wasShared) this.#stoppedSteps.set("startPlays", error);
          throw error;
        });
    const progress = await call((rpc) => {
      this.#use(rpc, program, setup);
      return rpc.startPlays(trials);
    });
    return { progress, resumePlays: (runs) => call((rpc) => rpc.resumePlays(runs)) };
  }

  study(trials: AnyTrial[], program: ProgramInfo, setup: unknown): Promise<void> {
    return this.#journalled("study", async (rpc) => {
      this.#use(rpc, program, setup);
      await rpc.study(trials);
    });
  }

  /** `number` is a trial's place among those studied. A smaller input comes with a new number and its own trial. */
  assess(number: number, smallerTrial?: AnyTrial): Promise<Finding[]> {
    if (smallerTrial)
      return this.#step("assess", (channel) => channel.call((rpc) => rpc.assess(number, smallerTrial)));
    return this.#journalled("assess", (rpc) => rpc.assess(number));
  }

  size(number: number): Promise<number> {
    return this.#step("size", (channel) => channel.call((rpc) => rpc.size(number)));
  }

  smaller(number: number, findingIndex: number): Promise<unknown[]> {
    return this.#step("smaller", (channel) => channel.call((rpc) => rpc.smaller(number, findingIndex)));
  }

  vary(cases: VariedCase[], variety: Variety): Promise<Varied[]> {
    return this.#step("vary", (channel) => channel.call((rpc) => rpc.vary(cases, variety)));
  }

  review(): Promise<Review | undefined> {
    return this.#step("review", (channel) => channel.call((rpc) => rpc.review()));
  }

  inspect(
    work: Omit<Work, "program">,
    program: StepProgram | undefined,
    setup: unknown,
  ): Promise<Review | undefined> {
    return this.#withProgram("inspect", program, setup, (rpc) => rpc.inspect(work));
  }

  /** Why the judge's thread stopped, if it ever did. */
  get stop(): JudgeStopped | undefined {
    const stops = [...this.#stoppedSteps.values()];
    return stops.find(({ wasShared }) => wasShared) ?? stops[0];
  }

  async close(): Promise<void> {
    // A submission with no program may be done before its judge has loaded, which would then replace the next one's.
    await this.#opened?.info.catch(() => undefined);
    if (this.#opened) await this.pool.giveBack(this.#opened.channel);
  }

  #withProgram<Value>(
    name: string,
    program: StepProgram | undefined,
    setup: unknown,
    ask: Ask<Value>,
  ): Promise<Value> {
    const askWithProgram: Ask<Value> = (rpc) => {
      this.#use(rpc, program?.info, setup);
      return ask(rpc);
    };
    return this.#step(name, (channel) =>
      program ? channel.callWithProgram(program.run, askWithProgram) : channel.call(askWithProgram),
    );
  }

  /** Sources and call graphs are large, so they are sent only when they change. */
  #use(rpc: WorkerRpc, program: ProgramInfo | undefined, setup: unknown): void {
    if (this.#inUse && this.#inUse.program === program && this.#inUse.setup === setup) return;
    this.#inUse = { program, setup };
    rpc.use.asEvent(program, setup).catch(() => undefined);
  }

  async #journalled<Value>(name: string, ask: Ask<Value>): Promise<Value> {
    const value = await this.#step(name, (channel) => channel.call(ask));
    this.#journal.push(ask);
    return value;
  }

  async #step<Value>(name: string, call: (channel: JudgeChannel) => Promise<Value>): Promise<Value> {
    if (this.stop?.wasShared) throw this.stop;
    const earlier = this.#stoppedSteps.get(name) ?? this.#stoppedSteps.get("open");
    if (earlier) throw earlier;
    const { channel, info } = this.#open();
    await this.#noteStop("open", info);
    return this.#noteStop(name, call(channel));
  }

  async #noteStop<Value>(name: string, call: Promise<Value>): Promise<Value> {
    try {
      return await call;
    } catch (error) {
      if (error instanceof JudgeStopped) this.#stoppedSteps.set(name, error);
      throw error;
    }
  }

  #open(): { channel: JudgeChannel; info: Promise<JudgeInfo> } {
    if (this.#opened && !this.#opened.channel.thread.stopped) return this.#opened;
    const channel = this.pool.take(this.takesShortcuts);
    this.#inUse = undefined;
    const info = channel.open(this.assignment).then(async (opened) => {
      for (const ask of this.#journal) await channel.call(ask);
      return opened;
    });
    return (this.#opened = { channel, info });
  }
}

export async function withJudge<Value>(
  pool: ThreadPool,
  assignment: Assignment,
  work: (judge: RemoteJudge) => Promise<Value>,
  takesShortcuts = false,
): Promise<Value> {
  const judge = new RemoteJudge(pool, assignment, takesShortcuts);
  try {
    // The thread starts while the program is built. If it fails, the first step says so.
    judge.info().catch(() => undefined);
    return await work(judge);
  } finally {
    await judge.close();
  }
}

/** Loads a judge only to learn about it. */
export function judgeInfo(pool: ThreadPool, assignment: Assignment): Promise<JudgeInfo> {
  return withJudge(pool, assignment, (judge) => judge.info()).catch((error: unknown) => {
    if (!(error instanceof JudgeStopped)) throw error;
    const message = `This judge failed to load: ${error.message}. Move that work into one of its steps.`;
    throw new InputError({ file: assignment.judge, message });
  });
}
