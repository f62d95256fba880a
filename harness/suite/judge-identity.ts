import { readFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { digest } from "../support/digest.js";
import { filesUnder } from "./folders.js";
import { filesNamedBy } from "./judge-files.js";
import type { Suite } from "./suite.js";

/** A custom judge changes with what it imports, and with any file beside the cases that it might read. */
export function judgeIdentity({ judge, folder }: Suite): string {
  if (!isAbsolute(judge)) return judge;
  const beside = filesUnder(folder, [join(folder, "verify")]).filter((path) => !/\.ya?ml$/i.test(path));
  return digest(...[...filesNamedBy(judge), ...beside].map((path) => readFileSync(path)));
}
