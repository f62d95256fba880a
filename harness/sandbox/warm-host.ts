import type { Limits, Run } from "../core/program.js";
import { type BatchedRequest, runBatchOn } from "./batch.js";
import type { HostProcess } from "./host-process.js";
import type { Request } from "./protocol.js";
import { type Outcome, runOn, type Typist } from "./session.js";
import type { BatchedTask, Host, RunRequest } from "./toolchain.js";
import type { Allowance } from "./watchdog.js";

/** A host keeps a batch's requests in memory, which counts against the program's. */
const MAX_BATCH_BYTES = 1 << 20;

/** How to use a host that holds the program, and does each run on one request of `protocol.ts`. */
export interface HostPlan {
  /** Starts a host with the program loaded. */
  start(): Promise<HostProcess>;
  /** Whether one host may serve several runs. */
  keepsWarm: boolean;
  /** A finished `Run` if there is nothing to host, as when a case's own code does not compile against the program. */
  request(task: RunRequest, limits: Limits, seed: number): Promise<Request | Run>;
  allowance(limits: Limits): Allowance;
  /** Gives up a host that `start` has not yet handed out. */
  takeSpare?(): HostProcess | undefined;
}

/** Keeps one host warm for one submission, and replaces it whenever a run does not report it as reusable. */
export class WarmHost implements Host {
  readonly runBatch: Host["runBatch"];
  #process: HostProcess | undefined;

  constructor(private readonly plan: HostPlan) {
    if (plan.keepsWarm) this.runBatch = (tasks, limits) => this.#runBatch(tasks, limits);
  }

  async run(task: RunRequest, answer: Typist, limits: Limits, seed: number): Promise<Outcome> {
    const { plan } = this;
    const request = await plan.request(task, limits, seed);
    if ("ending" in request) return withoutProcess(request);
    const process = await this.#running();
    let keep = false;
    try {
      const allowance = plan.allowance(limits);
      const outcome = await runOn(process, {
        request,
        limits,
        allowance,
        answer,
        stdin: task.options?.stdin,
      });
      keep = outcome.reusable && plan.keepsWarm;
      return outcome;
    } finally {
      if (!keep) await this.stop();
    }
  }

  async stop(): Promise<void> {
    const process = this.#process;
    this.#process = undefined;
    await process?.kill();
  }

  release(): HostProcess | undefined {
    const process = this.#process ?? this.plan.takeSpare?.();
    this.#process = undefined;
    return process;
  }

  async #running(): Promise<HostProcess> {
    if (!this.#process || this.#process.hasExited) this.#process = await this.plan.start();
    return this.#process;
  }

  async #runBatch(tasks: readonly BatchedTask[], limits: Limits): Promise<Outcome[] | undefined> {
    const settled: (Outcome | undefined)[] = [];
    const batch: BatchedRequest[] = [];
    let bytes = 0;
    for (const { task, typeAhead, seed } of tasks) {
      const request = await this.plan.request(task, limits, seed);
      settled.push("ending" in request ? withoutProcess(request) : undefined);
      if ("ending" in request) continue;
      const stdin = task.options?.stdin;
      batch.push({ request, typeAhead, stdin });
      for (const field of [...request, ...typeAhead.lines, stdin ?? ""]) bytes += field.length;
      if (bytes > MAX_BATCH_BYTES) return undefined;
    }
    const allowance = this.plan.allowance(limits);
    const hosted = batch.length > 0 ? await runBatchOn(await this.#running(), batch, limits, allowance) : [];
    if (!hosted) await this.stop();
    return hosted && settled.map((outcome) => outcome ?? hosted.shift()!);
  }
}

/** For a run that was settled before any process started. */
export function withoutProcess(run: Run): Outcome {
  return { run, cpuSeconds: 0, reusable: true, wasKilled: false };
}
