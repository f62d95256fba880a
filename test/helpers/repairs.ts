import { join } from "node:path";
import type { ResultJson } from "../../harness/report/results-json.js";
import { resultsIn } from "./course.js";
import { folderWith } from "./files.js";
import { succeed } from "./lab.js";

/** A course with one lab, and a student for each of `programs`. */
export function courseOf(
  file: string,
  model: string,
  cases: string[],
  programs: Record<string, string>,
  more = {},
) {
  return folderWith({
    [`cases/lab/model/${file}`]: model,
    "cases/lab/cases.yaml": `cases:\n${cases.map((keys, index) => `  - { name: case ${index + 1}, ${keys} }`).join("\n")}`,
    ...Object.fromEntries(
      Object.entries(programs).map(([student, text]) => [`class/${student}/${file}`, text]),
    ),
    ...more,
  });
}

/** The results by student. No search may have failed. */
export async function marked(cwd: string, ...flags: string[]) {
  const { stderr } = await succeed(cwd, "class", ...flags);
  if (stderr.includes("search for a repair failed")) throw new Error(stderr);
  return Object.fromEntries(
    resultsIn(join(cwd, "reports")).results.map((result) => [result.student, result]),
  );
}

/** The program with the proposed edits made, as an outside script would make them. */
export function repaired(text: string, { repair }: ResultJson) {
  const lines = text.split("\n");
  for (const { line, before, after } of repair?.edits.toReversed() ?? []) {
    if (lines.splice(line - 1, before.length, ...after).join("\n") !== before.join("\n"))
      throw new Error("the edit does not fit");
  }
  return repair && lines.join("\n");
}
