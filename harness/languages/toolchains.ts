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

  /** Whether all that it has started is confined just as these settings demand. */
  fits({ hidden }: SandboxSettings, fresh: boolean): boolean {
    return fresh === this.fresh && this.#launcherTests.every((fits) => fits(hidden));
  }

  /** For whatever its languages start from now on. Every key is given, so that none of the old ones stays. */
  useSettings(sandbox: SandboxSettings): void {
    Object.assign(this.#sandbox, sandbox, { isTrusted: sandbox.isTrusted, user: sandbox.user });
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
