import type { Request } from "../../sandbox/protocol.js";
import type { ScratchFile } from "../../sandbox/toolchain.js";
import { digest } from "../../support/digest.js";

/**
 * Test files as a host has compiled them, for later hosts. See gridmark_host/suite_code.py. They are kept by their
 * content, so a host that gets a file without its hidden tests never gets the code of the whole.
 */
export class CompiledTests {
  readonly #byContent = new Map<string, Buffer>();

  requestsFor(tests: readonly ScratchFile[]): Request[] {
    return tests.filter(isPython).flatMap(({ path, content }): Request[] => {
      const code = this.#byContent.get(digest(path, content));
      return code ? [["compiled-test", path, code]] : [];
    });
  }

  /** `compiled` must come from a host in which no student's code has run. */
  keep(tests: readonly ScratchFile[], compiled: Readonly<Record<string, string>>): void {
    for (const { path, content } of tests.filter(isPython)) {
      const code = compiled[path];
      if (code) this.#byContent.set(digest(path, content), Buffer.from(code, "base64"));
    }
  }
}

function isPython({ path }: ScratchFile): boolean {
  return path.endsWith(".py");
}
