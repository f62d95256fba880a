import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** Ends the name of a file that is still being written. */
export const PARTIAL_SUFFIX = ".partial";

/** Replaces a file in one step, so that a kill or a full disk leaves the old one whole. */
export function writeAtomically(path: string, data: string | Uint8Array): void {
  const partial = `${path}.${process.pid}${PARTIAL_SUFFIX}`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(partial, data);
    renameSync(partial, path);
  } catch (error) {
    rmSync(partial, { force: true });
    throw error;
  }
}
