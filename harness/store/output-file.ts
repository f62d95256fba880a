import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../support/atomic-write.js";
import { decodeText } from "../support/decode.js";
import { explainWriteError } from "./write-error.js";

/** Leaves a file alone if it is already right: reading is cheaper than writing, and wakes no sync client. */
export function writeReport(out: string, path: string, content: string | Uint8Array): void {
  const file = join(out, path);
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  if (readIfThere(file)?.equals(bytes)) return;
  try {
    writeAtomically(file, bytes);
  } catch (error) {
    throw explainWriteError(error, file);
  }
}

export function readIfThere(file: string): Buffer | undefined {
  try {
    // In a first run none is there, and each error takes as long as writing a file.
    return existsSync(file) ? readFileSync(file) : undefined;
  } catch {
    return undefined;
  }
}

/** One of gridmark's own records. Undefined if it is missing or damaged. */
export function readJson<Value>(file: string): Value | undefined {
  try {
    return JSON.parse(decodeText(readFileSync(file))) as Value;
  } catch {
    return undefined;
  }
}
