import pLimit from "p-limit";
import type { Routine } from "../../core/outline.js";
import type { TextFile } from "../../core/program.js";
import type { HostProcess } from "../../sandbox/host-process.js";
import type { BuildProblem, Message } from "../../sandbox/protocol.js";
import { Watchdog } from "../../sandbox/watchdog.js";
import type { Surveyed } from "./pick-sources.js";

export interface Compiled {
  problems: BuildProblem[];
  /** Class files in base64, by class name. */
  classes: Record<string, string>;
  outline: Routine[];
  /** Where the loops are, for the host to explain a time-out. See gridmark/Loop.java. */
  loops: string;
}

const ALLOWANCE = { cpuSeconds: 20, idleSeconds: 20, memoryMb: 2048 };

/** One compiler process, started when first needed. If a file crashes or hangs it, it is restarted for the next. */
export class WarmCompiler {
  readonly #oneAtATime = pLimit(1);
  #host: HostProcess | undefined;

  constructor(private readonly start: () => HostProcess) {}

  get waiting(): number {
    return this.#oneAtATime.activeCount + this.#oneAtATime.pendingCount;
  }

  async survey(files: readonly TextFile[]): Promise<Surveyed[]> {
    const surveys = (await this.#ask("surveyed", "survey", files)).files as Omit<Surveyed, keyof TextFile>[];
    return files.map((file, index) => ({ ...file, ...surveys[index]! }));
  }

  async compile(files: readonly TextFile[]): Promise<Compiled> {
    return (await this.#ask("compiled", "compile", files)).result as Compiled;
  }

  async close(): Promise<void> {
    await this.#host?.kill();
  }

  #ask<Type extends Message["type"]>(
    type: Type,
    name: string,
    files: readonly TextFile[],
  ): Promise<Extract<Message, { type: Type }>> {
    return this.#oneAtATime(async () => {
      if (!this.#host || this.#host.hasExited) this.#host = this.start();
      const host = this.#host;
      const watchdog = new Watchdog(host.pid, ALLOWANCE, () => void host.kill());
      try {
        return await host.ask(type, [name, ...files.flatMap(({ path, text }) => [path, text])]);
      } finally {
        watchdog.stop();
      }
    });
  }
}
