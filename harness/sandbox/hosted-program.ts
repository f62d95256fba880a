import pLimit from "p-limit";
import type { Limits } from "../core/program.js";
import type { HostProcess } from "./host-process.js";
import { canBePlain, runPlainly } from "./plain-run.js";
import type { Outcome, Typist } from "./session.js";
import type { BatchedTask, Build, RunRequest, StartRun } from "./toolchain.js";
import { withoutProcess } from "./warm-host.js";

/** Does each run of one submission: in its host if it has one, unless a plain run is asked for. */
export class HostedProgram {
  readonly #oneAtATime = pLimit(1);

  constructor(private readonly build: Build) {}

  /** Runs take turns, even if a judge starts several at once. */
  run(task: RunRequest, answer: Typist, limits: Limits, seed: number): Promise<Outcome> {
    const start: StartRun = (each, ...rest) => this.#runNow(each, answer, ...rest);
    return this.#oneAtATime(() => this.build.run?.(task, limits, seed, start) ?? start(task, limits, seed));
  }

  /** False if it has no warm host, or if a task may be more than one run. */
  get takesBatches(): boolean {
    return this.build.host?.runBatch !== undefined && !this.build.run;
  }

  /** See `Host.runBatch`. No task may ask for a plain run. */
  runBatch(tasks: readonly BatchedTask[], limits: Limits): Promise<Outcome[] | undefined> {
    return this.#oneAtATime(async () => {
      const outcomes = await this.build.host?.runBatch?.(tasks, limits);
      return outcomes && Promise.all(outcomes.map((outcome) => withPlaces(outcome, this.build)));
    });
  }

  async close(): Promise<void> {
    const { host } = this.build;
    await this.#oneAtATime(async () => {
      await host?.stop();
      await host?.release?.()?.kill();
    });
  }

  /** Hands over the warm host, for an edited copy of the program. A host that cannot be handed over is ended. */
  release(): Promise<HostProcess | undefined> {
    const { host } = this.build;
    return this.#oneAtATime(async () => {
      const warm = host?.release?.();
      await host?.stop();
      return warm;
    });
  }

  async #runNow(task: RunRequest, answer: Typist, limits: Limits, seed: number): Promise<Outcome> {
    const { build } = this;
    if (task.options?.plain || !build.host) {
      const command = canBePlain(task) ? await build.plain(task, limits, seed) : undefined;
      if (command && "ending" in command) return withoutProcess(command);
      if (command) return withPlaces(await runPlainly(command, task, limits), build);
      if (!build.host)
        throw new Error("this case must see when the program reads, which cannot be done on this system");
      await build.host.stop();
    }
    return withPlaces(await build.host.run(task, answer, limits, seed), build);
  }
}

/** Puts the run's places in terms of the submission's files, and gives a run that hung its trace. */
async function withPlaces({ samples, ...outcome }: Outcome, build: Build): Promise<Outcome> {
  const { ending, coverage } = outcome.run;
  for (const place of [...(ending.trace ?? []), ...(coverage?.lines ?? []), ...(samples?.frames ?? [])])
    place.file = build.pathOf?.(place.file) ?? place.file;
  const trace = samples && (await build.explainHang?.(samples));
  if (trace?.length) ending.trace = trace;
  return outcome;
}
