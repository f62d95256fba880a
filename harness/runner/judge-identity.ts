import { readFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { Assignment } from "../core/assignment.js";
import { filesNamedBy } from "../judges/custom/module-files.js";
import { digest } from "../support/digest.js";
import { filesUnder } from "../support/disk.js";

/** A custom judge changes with what it imports, and with any file beside the cases that it might read. */
export function judgeIdentity({ judge, folder }: Assignment): string {
  if (!isAbsolute(judge)) return judge;
  const beside = filesUnder(folder, [join(folder, "verify")]).filter((path) => !/\.ya?ml$/i.test(path));
  return digest(...[...filesNamedBy(judge), ...beside].map((path) => readFileSync(path)));
}
