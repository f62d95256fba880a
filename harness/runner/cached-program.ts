import type { Limits, Run, TextFile } from "../core/program.js";
import type { HostProcess } from "../sandbox/host-process.js";
import { HostedProgram } from "../sandbox/hosted-program.js";
import type { Outcome } from "../sandbox/session.js";
import type { BatchedTask, BuildFacts, BuildOrder, RunRequest, Toolchain } from "../sandbox/toolchain.js";
import { digest } from "../support/digest.js";
import type { RunCache } from "./run-cache.js";
import { recordSecondOpinion, recordTime } from "./stats.js";
import { type RunTime, TimeoutPolicy } from "./timeout-policy.js";
import type { RunProgram } from "./worker/judge-channel.js";
import type { ProgramInfo } from "./worker/protocol.js";
import type { StepProgram } from "./worker/remote-judge.js";

export interface StepKey {
  name: unknown;
  /** Gives the step a cache entry of its own, and leaves its seed as it is. */
  variant?: unknown;
  /** It plays a hidden case, or an input made from one. */
  isHidden?: boolean;
  /** Its time-outs are counted apart, so that they do not shorten the limit of the first runs. */
  isSecondOpinion?: boolean;
}

type Built = Promise<{ facts: BuildFacts; program: HostedProgram } | undefined>;

interface CachedStep<Value> {
  value: Value;
  times: RunTime[];
  /** A time-out under a shortened limit says nothing about the full one. */
  metShortLimit: boolean;
}

/** The limit in a batch. It is short because a run that passes it is done again alone, with the rest of its batch. */
const MAX_BATCHED_RUN_SECONDS = 0.5;

const NOT_RUN: Run = {
  turns: [{ printed: "" }],
  output: "",
  errors: "",
  ending: { kind: "timeout", detail: "it had run out of time so often that this case was not run" },
  written: [],
};

/** A student's program or the model solution. It is built and started only if the cache cannot answer. */
export class CachedProgram {
  readonly timeouts: TimeoutPolicy;
  runs = 0;
  readonly #secondTimeouts: TimeoutPolicy;
  readonly #builds = new Map<BuildOrder, Built>();
  #info: ProgramInfo | undefined;
  #hostHoldsHiddenCase = false;
  #wantsBatches = true;

  /** With a `publicOrder`, only hidden cases run in the build of `order`. */
  constructor(
    private readonly toolchain: Toolchain,
    private readonly order: BuildOrder,
    private readonly cache: RunCache,
    private readonly publicOrder: BuildOrder = order,
  ) {
    this.timeouts = new TimeoutPolicy(order.limits);
    this.#secondTimeouts = new TimeoutPolicy(order.limits);
  }

  /** Nothing if the submission holds no program. */
  async facts(): Promise<BuildFacts | undefined> {
    // The cases can decide which of the files are compiled.
    const key = digest("build", this.order.upcoming);
    const known = this.cache.get<{ facts?: BuildFacts }>(key);
    return (known ?? this.cache.set(key, { facts: (await this.#build())?.facts })).facts;
  }

  info({ main, sourcePaths, outline }: BuildFacts): ProgramInfo {
    const textsAt = (path: string): TextFile[] => this.order.texts.filter((file) => file.path === path);
    return (this.#info ??= { main, sources: sourcePaths.flatMap(textsAt), outline });
  }

  /** Does one step of the judge with the program, or gives the cached result. */
  async step<Value>(
    facts: BuildFacts,
    stepKey: StepKey,
    work: (program: StepProgram) => Promise<Value>,
    isRetry = false,
  ): Promise<Value> {
    const { isHidden = false, isSecondOpinion = false } = stepKey;
    const timeouts = isSecondOpinion ? this.#secondTimeouts : this.timeouts;
    const key = cacheKey(stepKey);
    const known = this.cache.get<CachedStep<Value>>(key);
    if (known && (!known.metShortLimit || timeouts.isShortened)) {
      for (const time of known.times) timeouts.record(time);
      return known.value;
    }
    const times: RunTime[] = [];
    let skipped = false;
    let wasKilled = false;
    const drawSeed = seedsFor(stepKey);
    const run: RunProgram = async (request, typist) => {
      skipped ||= timeouts.hasGivenUp;
      if (skipped) return NOT_RUN;
      const seed = drawSeed(request);
      const program = await this.#programFor(isHidden);
      const outcome = await program.run(request, typist, timeouts.limits, seed);
      const time = outcome.run.ending.kind === "timeout" ? "timeout" : outcome.cpuSeconds;
      this.runs++;
      if (isSecondOpinion) recordSecondOpinion();
      wasKilled ||= outcome.wasKilled;
      times.push(time);
      timeouts.record(time);
      return outcome.run;
    };
    const wasShortened = timeouts.isShortened;
    const doStep = (): Promise<Value> => work({ info: this.info(facts), run });
    const value = await (isSecondOpinion ? recordTime("secondOpinionSeconds", doStep) : doStep());
    // The machine may kill a host, as when memory runs short. Only a death that recurs is the program's own.
    if (wasKilled && !isRetry) return this.step(facts, stepKey, work, true);
    if (skipped) return value;
    const metShortLimit = wasShortened && times.includes("timeout");
    return this.cache.set<CachedStep<Value>>(key, { value, times, metShortLimit }).value;
  }

  hasStep(stepKey: StepKey): boolean {
    return this.cache.has(cacheKey(stepKey));
  }

  /** Keeps a step whose runs were made in batches, for `step` to give. */
  keepStep(stepKey: StepKey, value: unknown, times: number[]): void {
    this.runs += times.length;
    this.cache.store(cacheKey(stepKey), { value, times, metShortLimit: false } satisfies CachedStep<unknown>);
  }

  async takesBatches(isHidden: boolean): Promise<boolean> {
    if (!this.#wantsBatches || this.timeouts.hasTimedOut) return false;
    return (await this.#build(isHidden ? this.order : this.publicOrder))?.program.takesBatches === true;
  }

  /** For a program that has wasted a batch. */
  stopBatches(): void {
    this.#wantsBatches = false;
  }

  /** Nothing if any of the tasks has to be run alone. */
  async runBatch(tasks: readonly BatchedTask[], isHidden: boolean): Promise<Outcome[] | undefined> {
    const { limits } = this.order;
    const cpuSeconds = Math.min(limits.cpuSeconds, MAX_BATCHED_RUN_SECONDS);
    return (await this.#programFor(isHidden)).runBatch(tasks, { ...limits, cpuSeconds });
  }

  /** One run that is no step of the judge, and is not cached. */
  async runOnce(request: RunRequest, limits: Partial<Limits>): Promise<Run> {
    const built = await this.#build();
    if (!built) throw new Error("there is no program to run");
    return (await built.program.run(request, () => null, { ...this.order.limits, ...limits }, 0)).run;
  }

  /** Hands over the warm host, for an edited copy of the program. */
  async release(): Promise<HostProcess | undefined> {
    return (await this.#builds.get(this.order)?.catch(() => undefined))?.program.release();
  }

  /** Ends its host, and saves its cache. */
  async close(): Promise<void> {
    for (const built of this.#builds.values()) await (await built.catch(() => undefined))?.program.close();
    this.cache.save();
  }

  /** A program could quote a hidden case in a public case's feedback, so a host that held one runs no public case. */
  async #programFor(isHidden: boolean): Promise<HostedProgram> {
    const order = isHidden ? this.order : this.publicOrder;
    const built = await this.#build(order);
    if (!built) throw new Error("there is no program to run");
    if (order === this.order) {
      if (this.#hostHoldsHiddenCase && !isHidden) await built.program.close();
      this.#hostHoldsHiddenCase = isHidden;
    }
    return built.program;
  }

  #build(order = this.order): Built {
    const built =
      this.#builds.get(order) ??
      this.toolchain
        .build(order)
        .then((build) => build && { facts: build.facts, program: new HostedProgram(build) });
    this.#builds.set(order, built);
    return built;
  }
}

function cacheKey({ name, variant, isHidden = false, isSecondOpinion = false }: StepKey): string {
  return digest(name, variant, isHidden, isSecondOpinion);
}

/**
 * Gives the seed of each of a step's runs in turn. It comes from the step's name, so a regrade repeats it and the model
 * draws as a student does, while two games in one step still differ.
 */
export function seedsFor({ name }: StepKey): (request: RunRequest) => number {
  let drawn = 0;
  return ({ kind }) => {
    const seed = Number.parseInt(digest(name, drawn).slice(0, 10), 16);
    if (kind !== "list-tests") drawn++;
    return seed;
  };
}
