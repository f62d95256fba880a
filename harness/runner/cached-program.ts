import type { Answerer, Program, Run, TextFile } from "../core/program.js";
import { HostedProgram } from "../sandbox/hosted-program.js";
import type { BuildFacts, BuildOrder, RunRequest, Toolchain } from "../sandbox/toolchain.js";
import { digest } from "../support/digest.js";
import type { RunCache } from "./run-cache.js";
import { type Pace, TimeoutPolicy } from "./timeout-policy.js";

interface Step<T> {
  value: T;
  paces: Pace[];
  /** A time-out under a shortened limit says nothing about the full one. */
  cutShort: boolean;
}

const UNRUN: Run = {
  turns: [{ printed: "" }],
  output: "",
  errors: "",
  ending: { kind: "timeout", detail: "it had hung on so many cases in a row that this one was not run" },
  written: [],
};

/** A program under examination. It is built and started only if the cache cannot answer. */
export class CachedProgram {
  readonly timeouts: TimeoutPolicy;
  runs = 0;
  #hosted: Promise<{ facts: BuildFacts; program: HostedProgram } | undefined> | undefined;

  constructor(
    private readonly toolchain: Toolchain,
    private readonly order: BuildOrder,
    private readonly cache: RunCache,
  ) {
    this.timeouts = new TimeoutPolicy(order.limits);
  }

  /** Nothing if the submission holds no program. */
  async facts(): Promise<BuildFacts | undefined> {
    const known = this.cache.get<{ facts?: BuildFacts }>("build");
    return (known ?? this.cache.set("build", { facts: (await this.#build())?.facts })).facts;
  }

  sources({ sourcePaths }: BuildFacts): TextFile[] {
    return sourcePaths.flatMap((path) => this.order.texts.filter((file) => file.path === path));
  }

  /** Does something with the program, or recalls what came of doing it before. */
  async step<T>(
    facts: BuildFacts,
    what: unknown,
    work: (program: Program) => Promise<T>,
    isRetry = false,
  ): Promise<T> {
    const key = digest(what);
    const known = this.cache.get<Step<T>>(key);
    if (known && (!known.cutShort || this.timeouts.isShort)) {
      for (const pace of known.paces) this.timeouts.record(pace);
      return known.value;
    }
    const paces: Pace[] = [];
    let skipped = false;
    let wasKilled = false;
    const run = async (task: RunRequest, answer: Answerer = () => null): Promise<Run> => {
      skipped ||= this.timeouts.isSpent;
      if (skipped) return UNRUN;
      // Unseeded chance is drawn from the step, so a regrade repeats it while two games still differ.
      const salt = Number.parseInt(digest(key, paces.length).slice(0, 10), 16);
      const outcome = await (await this.#build())!.program.run(task, answer, this.timeouts.limits, salt);
      this.runs++;
      wasKilled ||= outcome.wasKilled;
      paces.push(outcome.run.ending.kind === "timeout" ? "timeout" : outcome.cpuSeconds);
      this.timeouts.record(paces.at(-1)!);
      return outcome.run;
    };
    const cutShort = this.timeouts.isShort;
    const value = await work({
      main: facts.main,
      sources: this.sources(facts),
      outline: facts.outline,
      call: (name, args) => run({ kind: "call", name, args }),
      converse: (answer) => run({ kind: "converse" }, answer),
      drive: (request) => run({ kind: "drive", request }),
    });
    // The machine may kill a host, as when memory runs short. Only a death that recurs is the program's own.
    if (wasKilled && !isRetry) return this.step(facts, what, work, true);
    if (skipped) return value;
    return this.cache.set<Step<T>>(key, { value, paces, cutShort: cutShort && paces.includes("timeout") })
      .value;
  }

  async close(): Promise<void> {
    await (await this.#hosted?.catch(() => undefined))?.program.close();
  }

  #build(): Promise<{ facts: BuildFacts; program: HostedProgram } | undefined> {
    this.#hosted ??= this.toolchain
      .build(this.order)
      .then((build) => build && { facts: build.facts, program: new HostedProgram(build) });
    return this.#hosted;
  }
}
