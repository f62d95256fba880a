import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { renderText } from "../../harness/report/text/render.js";
import { scoreJudgement } from "../../harness/scoring/score.js";
import { missedWord, resultOf, assignment } from "./fixtures.js";

const prose = (text: string) => text.replace(/\s+/g, " ");

test("a fault leads with its input, the numbered grid and the line to paste", () => {
  const text = renderText(resultOf("ada", [missedWord]), assignment);
  expect(text).toContain(
    [
      "1. A word that fits is left out (-2 points, 1 case)",
      "",
      "   Input: melon, lime",
      "   `lime` was skipped, but it fits: down from row 10, column 10.",
      "",
      "   Your grid:",
      "         7  8  9 10 11 12 13",
      "      9  .  .  .  .  .  .  .",
      "     10  .  m  e (l) o  n  .",
      "     11  .  .  . (i) .  .  .",
    ].join("\n"),
  );
  expect(text).toContain('Paste this at the end of `a2.py`:\n     crossword(["melon", "lime"])\n');
});

test("a full grid and a long message fit 80 columns", () => {
  const rows = Array.from({ length: 20 }, () => "x".repeat(20));
  const evidence = [{ kind: "grid" as const, caption: "Full", rows, highlights: [] }];
  const text = renderText(
    resultOf("ada", [{ ...missedWord, message: "word ".repeat(99), evidence }]),
    assignment,
  );
  expect(text).toContain("19 20\n");
  expect(Math.max(...text.split("\n").map((line) => line.length))).toBeLessThanOrEqual(80);
});

test("colour adds nothing that the plain text lacks", () => {
  const result = resultOf("ada", [missedWord]);
  const coloured = renderText(result, assignment, { colour: true });
  expect(coloured).toContain("\x1b[");
  expect(stripVTControlCharacters(coloured).replace(/ +$/gm, "")).toBe(renderText(result, assignment));
});

test("a self-check's bare score needs no name", () => {
  const cases = assignment.cases.map(({ name }) => ({ name, findings: [] }));
  const score = scoreJudgement({ cases, examples: [], findings: [], diagnoses: [], notes: [] }, assignment);
  const text = renderText(score, assignment);
  expect(text).toMatch(/^Word puzzle\nMark: 9 \/ 10 so far +4 of 4 cases passed\n/);
  expect(prose(text)).toContain(
    "1 point is still to be marked by course staff, in “Pseudocode”. It is not lost.",
  );
});

test("what the grader could not judge is not called a failure or a thing to fix", () => {
  const doubt = { code: "grader-error", case: "one word", message: "No JDK.", unsure: true };
  const text = renderText(resultOf("ada", [doubt]), assignment);
  expect(text).toContain("3 of 4 cases passed, 1 left to staff");
  expect(text).not.toMatch(/FAIL|What to fix/);
});

test("a zero says why, and what the work would have earned", () => {
  const text = renderText(
    resultOf("ada", [{ code: "no-recursion", message: "No method calls itself." }]),
    assignment,
  );
  expect(prose(text)).toContain("marks as zero. Otherwise the work would have earned 9 points");
});

test("lateness and a staff mark are shown beside the automatic one", () => {
  const staff = { override: 7, comment: "Well argued." };
  const text = prose(
    renderText(resultOf("ada", [], { score: 7, lateDays: 2, latePenalty: 1, staff }), assignment),
  );
  expect(text).toContain("2 days late, which cost 1 point");
  expect(text).toContain("Course staff set this mark. The automatic mark was 9.");
  expect(text).toContain("Well argued.");
});
