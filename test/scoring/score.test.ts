import fc from "fast-check";
import { expect, test } from "vitest";
import type { Finding } from "../../harness/core/finding.js";
import { scoreJudgement } from "../../harness/scoring/score.js";
import { sum } from "../../harness/support/lists.js";
import { bundledAssignment, withCases } from "../helpers/marking.js";

const assignment = await bundledAssignment("wordsearch");

function judgement(failures: (Finding | undefined)[], findings: Finding[] = [], of = assignment) {
  const cases = of.cases.map(({ name }, index) => ({
    name,
    findings: failures[index] ? [{ ...failures[index], case: name }] : [],
  }));
  return { cases, examples: cases.flatMap((each) => each.findings), findings, diagnoses: [], notes: [] };
}

test("accounts for every point: earned, pending, or lost to a named fault", () => {
  const finding = (...codes: string[]) =>
    fc.record({
      code: fc.constantFrom(...codes),
      message: fc.constant("m"),
      unsure: fc.boolean(),
      share: fc.constantFrom(0.15, 1 / 3, 1),
    });
  const failures = fc.array(
    fc.option(finding("crash", "false-found", "wrong-marks"), { nil: undefined, freq: 2 }),
    { minLength: assignment.cases.length },
  );
  fc.assert(
    fc.property(
      failures,
      fc.array(finding("format", "style", "interface", "no-recursion")),
      (failed, general) => {
        const { score, pending, faults } = scoreJudgement(judgement(failed, general), assignment);
        expect(score + pending + sum(faults.map(({ pointsLost }) => pointsLost))).toBeCloseTo(100, 6);
        expect(
          Math.min(score, pending, ...faults.map(({ pointsLost }) => pointsLost)),
        ).toBeGreaterThanOrEqual(0);
      },
    ),
    { seed: 3, numRuns: 300 },
  );
});

test("deducts for a code once, however often it is found", () => {
  const format = { code: "format", message: "m" };
  expect(scoreJudgement(judgement([], [format, format]), assignment).score).toBe(53);
});

test("lets a criterion without cases follow all the cases", () => {
  const small = withCases(assignment, "goes east", "goes west");
  const { criteria } = scoreJudgement(judgement([{ code: "crash", message: "m" }], [], small), small);
  expect(criteria.slice(0, 3).map(({ automatic }) => automatic)).toEqual([17, 3, 3.5]);
});
