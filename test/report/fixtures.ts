import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import type { Assignment } from "../../harness/core/assignment.js";
import type { ClassResults } from "../../harness/core/class-results.js";
import type { Evidence, Finding } from "../../harness/core/finding.js";
import { faultKey, type Judgement } from "../../harness/core/judgement.js";
import type { Result } from "../../harness/core/result.js";
import { crosswordKind } from "../../harness/judges/crossword/kind.js";
import { scoreJudgement } from "../../harness/scoring/score.js";

export const assignment: Assignment = {
  id: "puzzle",
  title: "Word puzzle",
  folder: "puzzle",
  judge: "crossword",
  options: {},
  resources: { supplied: [], tests: [], lib: [] },
  faultTitles: crosswordKind.faultTitles,
  language: "python",
  main: "a2.py",
  parts: [
    { id: "program", name: "the program", match: ["*.py"], expected: ["a2.py"] },
    { id: "report", name: "the written report", match: ["*report*"], expected: [] },
  ],
  total: 10,
  rubric: [
    { id: "output", name: "Correct output", points: 8, from: "cases", deductions: {} },
    { id: "style", name: "Readability", points: 1, from: "checks", deductions: { style: 1 } },
    { id: "plan", name: "Pseudocode", points: 1, from: "staff", deductions: {} },
  ],
  zeroFor: ["no-recursion"],
  limits: { cpuSeconds: 2, memoryMb: 512, outputKb: 1024 },
  lateness: { graceMinutes: 0, percentPerDay: 0 },
  cases: ["one word", "two words", "long list", "secret list"].map((name, index) => ({
    name,
    weight: 1,
    hidden: name.startsWith("secret"),
    criterion: "output",
    input: {},
    file: "cases.yaml",
    line: index + 1,
  })),
};

/** A 20 × 20 grid with `melon` across row 10, and room for `lime` down column 10. */
export const grid = {
  kind: "grid",
  caption: "Your grid",
  rows: Array.from({ length: 20 }, (_, row) => (row === 9 ? "       melon" : "").padEnd(20)),
  highlights: "lime"
    .split("")
    .map((letter, step) => ({ row: 9 + step, col: 9, kind: "suggested" as const, letter })),
} satisfies Evidence;

export const missedWord: Finding = {
  code: "missed-word",
  case: "two words",
  input: "melon, lime",
  message: "`lime` was skipped, but it fits: down from row 10, column 10.",
  hint: "Does your program try both directions?",
  reproduce: { line: 'crossword(["melon", "lime"])', where: "at the end of `a2.py`" },
  evidence: [grid],
};

/** Scores the findings with the real rubric. Those that name a case fail it. */
export function resultOf(
  student: string,
  findings: Finding[] = [],
  more: Partial<Result & Judgement> = {},
): Result {
  const { diagnoses = [], examples, ...fields } = more;
  const failing = findings.filter((finding) => finding.case !== undefined);
  const judgement: Judgement = {
    cases: assignment.cases.map(({ name }) => ({
      name,
      findings: failing.filter((each) => each.case === name),
    })),
    examples: examples ?? [...new Map(failing.toReversed().map((each) => [faultKey(each), each])).values()],
    findings: findings.filter((finding) => finding.case === undefined),
    diagnoses,
    notes: fields.notes ?? [],
  };
  const score = scoreJudgement(judgement, assignment);
  const who = { assignment: assignment.id, student, name: student };
  return { ...score, ...who, automaticScore: score.score, lateDays: 0, latePenalty: 0, parts: [], ...fields };
}

type Files = Record<string, string>;

export function classOf(results: Result[], more: Partial<ClassResults> = {}, files?: Files): ClassResults {
  const submitted = Object.entries(files ?? { "a2.py": "def crossword(words):\n    print(words)\n" }).map(
    ([path, text]) => ({ path, size: text.length, read: async () => Buffer.from(text) }),
  );
  const marked = results.map((result) => {
    const { assignment, student, name } = result;
    return { result, submission: { assignment, student, name, files: submitted } };
  });
  return { assignments: [assignment], marked, unmarked: [], absent: [], similar: [], warnings: [], ...more };
}

/** The text of every file under a folder, by its `/`-separated path. */
export function readTree(folder: string): Files {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = files.map((entry) => join(entry.parentPath, entry.name)).sort();
  return Object.fromEntries(
    paths.map((path) => [relative(folder, path).replaceAll("\\", "/"), readFileSync(path, "utf8")]),
  );
}
