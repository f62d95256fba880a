import { expect, test } from "vitest";
import { loadKnownPrograms } from "../../harness/workflows/verify/known-programs.js";
import { LAB, mistakesIn, assignmentFrom } from "./loading.js";

test("a judge's option at the top level is pointed to `options:`", async () => {
  expect(await mistakesIn({ ...LAB, "lab/assignment.yaml": "tolerance: 0.1" })).toEqual([
    expect.stringContaining("put it under `options:`"),
  ]);
});

test.each(["expected", "output"])("`%s` in a case is left to the model solution", async (key) => {
  expect(
    await mistakesIn({ ...LAB, "lab/cases.yaml": `cases: [{ name: a, input: [a], ${key}: a }]` }),
  ).toEqual([expect.stringContaining("The model solution supplies the answer")]);
});

test("a patch that matches nothing is quoted, with the program's folder", async () => {
  const known = "programs: [{ name: a, patch: [{ replace: absent, with: b }] }]";
  const assignment = await assignmentFrom({ ...LAB, "lab/verify/known.yaml": known });
  await expect(loadKnownPrograms(assignment)).rejects.toThrow(
    `\`absent\`, occurs 0 times in ${assignment.model}`,
  );
});
