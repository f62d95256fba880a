import { readFileSync } from "node:fs";
import { afterAll, expect } from "vitest";
import type { Assignment } from "../../harness/core/assignment.js";
import { type Runner, type RunnerOptions, openRunner } from "../../harness/runner/runner.js";
import { scoreJudgement } from "../../harness/scoring/score.js";
import { packagePath } from "../../harness/support/package.js";
import { loadAssignments } from "../../harness/workflows/load-assignments.js";

export type Files = Record<string, string | Uint8Array>;

let shared: Promise<Runner> | undefined;
afterAll(async () => (await shared)?.close());

export async function bundledAssignment(id: string) {
  return (await loadAssignments(packagePath("cases"), id))[0]!;
}

export function withCases(assignment: Assignment, ...names: string[]): Assignment {
  const cases = assignment.cases.filter(({ name }) => names.includes(name));
  expect(cases).toHaveLength(names.length);
  return { ...assignment, cases };
}

/** Marks real files. With options, it uses an runner of its own. */
export async function mark(assignment: Assignment, files: Files, options?: RunnerOptions) {
  const runner = await (options ? openRunner(options) : (shared ??= openRunner()));
  const submitted = Object.entries(files).map(([path, content]) => {
    const bytes = Buffer.from(content);
    return { path, size: bytes.length, read: () => Promise.resolve(bytes) };
  });
  try {
    const judgement = await runner.judge(assignment, {
      assignment: assignment.id,
      student: "s",
      name: "s",
      files: submitted,
    });
    const score = scoreJudgement(judgement, assignment);
    const codes = [...new Set(score.findings.map(({ code }) => code))].sort();
    return {
      ...score,
      codes,
      /** The findings about what the program does, leaving out those about how it is written up. */
      verdict: codes.filter((code) => !["style", "paperwork"].includes(code)),
      diagnoses: judgement.diagnoses.map(({ title }) => title),
      runs: runner.runs,
    };
  } finally {
    if (options) await runner.close();
  }
}

/** The known-right program of a bundled assignment, with each text replaced in whichever file has it. */
export function model(id: "crossword" | "wordsearch", ...patches: [string | RegExp, string][]) {
  const names =
    id === "crossword" ? ["a2.py", "output.txt"] : ["WordSearch.java", "WordSearchTest.java", "report.txt"];
  const files = Object.fromEntries(
    names.map((name) => [name, readFileSync(packagePath("cases", id, "verify/model", name), "utf8")]),
  );
  for (const [from, to] of patches) {
    const name = names.find((each) => files[each]!.replace(from, "\0") !== files[each]);
    expect(name, String(from)).toBeDefined();
    files[name!] = files[name!]!.replace(from, () => to);
  }
  return files;
}
