import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { TextFile } from "../harness/core/program.js";
import { decodeText } from "../harness/support/decode.js";
import { packagePath } from "../harness/support/package.js";

export const ASSIGNMENTS = ["wordsearch", "crossword"] as const;
export type BundledId = (typeof ASSIGNMENTS)[number];

/** A student of the sample class, with some text replaced. */
export type Base = [student: string, ...patches: [from: string, to: string][]];

/** The generator decides who calls `System.exit`. */
const NO_EXIT: [string, string] = ["System.exit(0);", "break;"];

export const BASES: Record<BundledId, { right: Base[]; wrong: Base[] }> = {
  crossword: {
    right: [["ada-example"], ["cleo-mock"], ["dev-placeholder"]],
    wrong: [
      ["ben-sample"],
      ["eli-fictive"],
      ["fay-dummy"],
      ["ada-example", ["before in letters or after in letters", "before in letters"]],
      ["cleo-mock", [" or taken(y + 1, x)", ""]],
    ],
  },
  wordsearch: {
    right: [
      ["ada-example"],
      ["cleo-mock", NO_EXIT],
      // With a Scanner for each question, the plain loop's piped input would be lost and its game cut short.
      [
        "dev-placeholder",
        ["new Scanner(System.in).nextLine()", "KEYS.nextLine()"],
        [
          "class WordSearchTest {",
          "class WordSearchTest {\n   static final Scanner KEYS = new Scanner(System.in);",
        ],
      ],
    ],
    wrong: [
      ["ben-sample"],
      ["eli-fictive"],
      ["fay-dummy"],
      ["ada-example", ["trail.remove(trail.size() - 1);", ""]],
      ["cleo-mock", NO_EXIT, ["target.toUpperCase()", "target"]],
    ],
  },
};

export function readBase(assignment: BundledId, [student, ...patches]: Base): TextFile[] {
  const folder = packagePath("submissions", assignment, student);
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.(py|java|txt)$/.test(path))
    .sort()
    .map((path) => ({ path, text: decodeText(readFileSync(join(folder, path))) }));
  // The grader asks only whether there is a report, so a line of text stands in for a PDF or a Word file.
  if (assignment === "wordsearch" && !files.some(({ path }) => path.endsWith(".txt")))
    files.push({ path: "report.txt", text: "Software Life Cycle report\n" });
  for (const [from, to] of patches) {
    const file = files.find(({ text }) => text.includes(from));
    if (!file) throw new Error(`${folder} no longer holds "${from}". Update bench/bases.ts.`);
    file.text = file.text.replace(from, to);
  }
  return files;
}
