import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { TextFile } from "../../harness/core/program.js";
import { decodeText } from "../../harness/support/decode.js";
import { packagePath } from "../../harness/support/package.js";

export const STUDENTS = [
  "ada-example",
  "ben-sample",
  "cleo-mock",
  "dev-placeholder",
  "eli-fictive",
  "fay-dummy",
];

/** The source files of one student of the sample class. */
export function sampleSources(assignment: string, student: string): TextFile[] {
  const folder = packagePath("submissions", assignment, student);
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.(py|java)$/.test(path))
    .sort()
    .map((path) => ({ path, text: decodeText(readFileSync(join(folder, path))) }));
}
