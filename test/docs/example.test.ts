import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import type { ResultsJson } from "../../harness/report/results-json.js";
import { grade } from "../helpers/cli.js";
import { folderWith } from "../helpers/files.js";

const CASES = ["--cases", "docs/example/cases"];

it("marks the example class, with a model solution and with a custom judge", async () => {
  const out = folderWith();
  expect(await grade(["docs/example/submissions", ...CASES, "--out", out])).toMatchObject({ exitCode: 0 });
  const { results } = JSON.parse(readFileSync(join(out, "results.json"), "utf8")) as ResultsJson;
  expect(
    results.map(({ assignment, student, score, faults }) => [
      assignment,
      student,
      score,
      ...faults.map(({ code }) => code).sort(),
    ]),
  ).toEqual([
    ["change", "ada-quill", 10],
    ["change", "bo-marsh", 9.5, "format"],
    ["change", "cy-thorn", 6, "wrong-output", "wrong-result"],
    ["change", "di-vale", 1, "wrong-output", "wrong-result"],
    ["guess", "ada-quill", 10],
    ["guess", "bo-marsh", 5, "wrong-output"],
    ["initials", "ada-quill", 10],
    ["initials", "bo-marsh", 5, "no-function"],
    ["power", "ada-quill", 10],
    ["power", "bo-marsh", 5, "no-recursion"],
    ["power", "cy-thorn", 8, "forbidden"],
    ["tank", "ada-quill", 10],
    ["tank", "bo-marsh", 7.5, "crash"],
    ["totals", "ada-quill", 10],
    ["totals", "bo-marsh", 5, "wrong-file"],
    ["two-squares", "ada-quill", 10],
    ["two-squares", "bo-marsh", 10],
    ["two-squares", "cy-thorn", 5, "wrong-pair"],
  ]);
  const feedback = readFileSync(join(out, results[2]!.feedback.text), "utf8");
  expect(feedback).toContain("a large amount");
  expect(feedback).not.toContain("1234");
});

it("verifies the example's cases", async () => {
  expect(await grade(["verify", "change", ...CASES])).toMatchObject({ exitCode: 0 });
});
