import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../support/atomic-write.js";
import { digest } from "../support/digest.js";
import { GRADER_VERSION } from "../support/package.js";

/** The value kept under a key, or else a new one. An entry is a line with its checksum, then its JSON. */
export async function cached<T>(
  cacheFolder: string | undefined,
  key: string,
  compute: () => Promise<T>,
): Promise<T> {
  if (cacheFolder === undefined) return compute();
  const name = digest(GRADER_VERSION, key);
  const path = join(cacheFolder, "similarity", name);
  try {
    const [checksum, json = ""] = readFileSync(path, "utf8").split("\n");
    if (checksum === digest(name, json)) return JSON.parse(json) as T;
  } catch {
    // A missing or unreadable entry is made again.
  }
  const value = await compute();
  const json = JSON.stringify(value);
  try {
    writeAtomically(path, `${digest(name, json)}\n${json}`);
  } catch {
    // The answer is still right; the next run will only be slower.
  }
  return value;
}
