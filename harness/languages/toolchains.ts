import type { SandboxSettings } from "../sandbox/sandbox.js";
import type { Toolchain } from "../sandbox/toolchain.js";
import { languageCalled } from "./registry.js";

/** Opens each language when it is first needed, so that a missing one stops only its own assignments. */
export class Toolchains {
  readonly #opened = new Map<string, Promise<Toolchain>>();
  readonly #sandbox: SandboxSettings;
  readonly #launcherTests: ((hidden: readonly string[]) => boolean)[] = [];

  constructor(
    sandbox: SandboxSettings,
    private readonly fresh: boolean,
  ) {
    this.#sandbox = { ...sandbox, onOpened: (fits) => this.#launcherTests.push(fits) };
  }

  /** Takes on other settings. It refuses unless every process that it may keep is confined just as those demand. */
  changeSettings(sandbox: SandboxSettings, fresh: boolean): boolean {
    if (fresh !== this.fresh || !this.#launcherTests.every((fits) => fits(sandbox.hidden))) return false;
    Object.assign(this.#sandbox, { isTrusted: undefined, user: undefined }, sandbox);
    return true;
  }

  /** Rejects with MissingRuntime if the language is not installed. */
  get(language: string): Promise<Toolchain> {
    const toolchain =
      this.#opened.get(language) ?? languageCalled(language).openToolchain(this.#sandbox, this.fresh);
    this.#opened.set(language, toolchain);
    return toolchain;
  }

  async close(): Promise<void> {
    for (const opened of await Promise.allSettled(this.#opened.values())) {
      if (opened.status === "fulfilled") await opened.value.close();
    }
  }
}
