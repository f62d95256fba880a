import { languageCalled } from "../languages/registry.js";
import { Toolchains } from "../languages/toolchains.js";
import type { SandboxSettings } from "../sandbox/sandbox.js";
import { ThreadPool } from "./worker/thread-pool.js";

/**
 * The compilers, fork servers and judges' threads of one runner at a time. They are slow to start, so the runner that
 * finds an assignment's tests can pass them on to the one that marks.
 */
export class WarmTools {
  readonly pool = new ThreadPool();
  #toolchains: Toolchains | undefined;

  /** Starts to look for these languages' runtimes, for a caller that has other work to do first. */
  async warmUp(languages: readonly string[]): Promise<void> {
    for (const id of this.#toolchains ? [] : new Set(languages)) await languageCalled(id).warmUp?.();
  }

  async toolchainsFor(sandbox: SandboxSettings, fresh: boolean): Promise<Toolchains> {
    if (this.#toolchains?.fits(sandbox, fresh)) {
      this.#toolchains.useSettings(sandbox);
      return this.#toolchains;
    }
    await this.#toolchains?.close();
    return (this.#toolchains = new Toolchains(sandbox, fresh));
  }

  async close(): Promise<void> {
    const toolchains = this.#toolchains;
    this.#toolchains = undefined;
    this.pool.close();
    await toolchains?.close();
  }
}
