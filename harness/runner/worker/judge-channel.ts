import { type BirpcReturn, createBirpc } from "birpc";
import pLimit from "p-limit";
import type { Assignment } from "../../core/assignment.js";
import type { Run } from "../../core/program.js";
import type { Typist } from "../../sandbox/session.js";
import type { RunRequest } from "../../sandbox/toolchain.js";
import { InputError, errorMessage } from "../../support/errors.js";
import { bundleMessages } from "./bundled-messages.js";
import { Deadline } from "./deadline.js";
import type { JudgeThread } from "./judge-thread.js";
import type { JudgeInfo, MainCalls, Served, WorkerCalls } from "./protocol.js";

/** The bundled judges' slowest step takes well under a second. */
const DEFAULT_JUDGE_SECONDS = 30;
/** A judge that calls the program in an endless loop spends little time of its own, so its calls are counted. */
const MAX_RUNS_IN_A_STEP = 20_000;
/** Starting a thread and reading its modules is mostly waiting, which a busy machine draws out. */
const LOADING_SECONDS = 10;

export type RunProgram = (request: RunRequest, typist: Typist) => Promise<Run>;
export type WorkerRpc = BirpcReturn<WorkerCalls, Served<MainCalls>>;

/** The runs of one step. They take turns, even if the judge starts several at once. */
interface StepRuns {
  run: RunProgram;
  count: number;
  /** The first failure of the grader's own, as it was before the judge's thread made text of it. */
  failure?: unknown;
}

/** The way to a judge in a worker thread, for one submission at a time. */
export class JudgeChannel {
  readonly #rpc: WorkerRpc;
  readonly #assignmentNumbers = new Map<Assignment, number>();
  readonly #oneRunAtATime = pLimit(1);
  #seconds = DEFAULT_JUDGE_SECONDS;
  #deadline: Deadline | undefined;
  #callsUnderWay = 0;
  #runs: StepRuns | undefined;
  #isProgramsTurn = false;

  constructor(readonly thread: JudgeThread) {
    const port = thread.connect((error) => this.#rpc.$close(error));
    const served: Served<MainCalls> = {
      run: (number, request) => this.#run(number, request),
      started: (id) => void (thread.id = id),
    };
    this.#rpc = createBirpc<WorkerCalls, Served<MainCalls>>(served, {
      ...bundleMessages(
        port,
        () => thread.isShared,
        (error) => thread.stop(errorMessage(error)),
      ),
      timeout: -1,
    });
    port.unref();
  }

  /** Starts on a submission. Throws InputError if the assignment names a module that is not a judge. */
  async open(assignment: Assignment): Promise<JudgeInfo> {
    const stepSeconds = assignment.limits.judgeSeconds ?? DEFAULT_JUDGE_SECONDS;
    this.#seconds = Math.max(stepSeconds, LOADING_SECONDS);
    const known = this.#assignmentNumbers.get(assignment);
    const number = known ?? this.#assignmentNumbers.size;
    const opened = await this.call((rpc) => rpc.open(number, known === undefined ? assignment : undefined));
    this.#seconds = stepSeconds;
    if ("problems" in opened) throw new InputError(opened.problems);
    this.#assignmentNumbers.set(assignment, number);
    return opened;
  }

  /** Makes a call under the deadline. Rejects with JudgeStopped if the thread does not live to answer. */
  async call<Value>(ask: (rpc: WorkerRpc) => Promise<Value>): Promise<Value> {
    if (this.thread.stopped) throw this.thread.stopped;
    this.#callsUnderWay++;
    this.#deadline ??= new Deadline(
      this.#seconds,
      { id: () => this.thread.id, isJudgesTurn: () => !this.#isProgramsTurn },
      () => this.thread.stop(`the judge spent more than ${this.#seconds} s on one step`),
    );
    try {
      return await ask(this.#rpc);
    } catch (error) {
      throw this.thread.stopped ?? error;
    } finally {
      this.#deadline?.restart();
      if (--this.#callsUnderWay === 0) {
        this.#deadline?.stop();
        this.#deadline = undefined;
      }
    }
  }

  /** The same, for a step that may run the program. It ends only when no run of its own is left. */
  async callWithProgram<Value>(run: RunProgram, ask: (rpc: WorkerRpc) => Promise<Value>): Promise<Value> {
    const runs: StepRuns = { run, count: 0 };
    this.#runs = runs;
    try {
      return await this.call(ask);
    } catch (error) {
      throw this.thread.stopped ?? runs.failure ?? error;
    } finally {
      this.#runs = undefined;
      if (this.#oneRunAtATime.activeCount > 0)
        await this.call(() => this.#oneRunAtATime(() => undefined)).catch(() => undefined);
    }
  }

  #run(number: number, request: RunRequest): Promise<Run> {
    const runs = this.#runs;
    if (runs && ++runs.count > MAX_RUNS_IN_A_STEP)
      this.thread.stop(`the judge ran the program more than ${MAX_RUNS_IN_A_STEP} times in one step`);
    return this.#oneRunAtATime(async () => {
      if (!runs || runs !== this.#runs || this.thread.stopped)
        throw new Error("the program was called after its step had ended");
      this.#isProgramsTurn = true;
      try {
        return await runs.run(request, (printed, errors) => this.#answer(number, printed, errors));
      } catch (error) {
        runs.failure ??= error;
        throw error;
      } finally {
        this.#isProgramsTurn = false;
      }
    });
  }

  async #answer(number: number, printed: string, errors: string): Promise<string | null | undefined> {
    this.#isProgramsTurn = false;
    const line = await this.#rpc.answer(number, printed, errors);
    this.#isProgramsTurn = true;
    return line;
  }
}
