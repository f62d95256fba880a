import { existsSync, readFileSync } from "node:fs";
import { writeAtomically } from "../support/atomic-write.js";
import { digest } from "../support/digest.js";

/** The cached results of one submission. Unused entries are kept, since a removed case may be put back. */
export class RunCache {
  readonly #entries: Map<string, string>;
  #changed = false;

  constructor(private readonly file: string | undefined) {
    this.#entries = new Map(file && existsSync(file) ? load(file) : []);
  }

  get<T>(key: string): T | undefined {
    const json = this.#entries.get(key);
    return json === undefined ? undefined : (JSON.parse(json) as T);
  }

  has(key: string): boolean {
    return this.#entries.has(key);
  }

  /** Returns the value as a later run will read it, so that a first run and a regrade cannot differ. */
  set<T>(key: string, value: T): T {
    this.store(key, value);
    return this.get<T>(key)!;
  }

  store(key: string, value: unknown): void {
    this.#entries.set(key, JSON.stringify(value));
    this.#changed = true;
  }

  save(): void {
    if (!this.file || !this.#changed) return;
    const body = [...this.#entries].map(([key, json]) => `${key} ${json}`).join("\n");
    writeAtomically(this.file, `${digest(body)}\n${body}`);
    this.#changed = false;
  }
}

/** A checksum, then one entry per line, parsed only if it is asked for. A damaged file counts as empty. */
function load(file: string): [string, string][] {
  try {
    const text = readFileSync(file, "utf8");
    const body = text.slice(text.indexOf("\n") + 1);
    if (!text.startsWith(`${digest(body)}\n`)) return [];
    return body
      .split("\n")
      .map((line) => [line.slice(0, line.indexOf(" ")), line.slice(line.indexOf(" ") + 1)]);
  } catch {
    return [];
  }
}
