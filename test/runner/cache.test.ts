import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../helpers/files.js";
import { bundledAssignment, mark, model, withCases } from "../helpers/marking.js";

const all = await bundledAssignment("crossword");
const assignment = withCases(all, "one word", "two words cross the first");
const program = model("crossword", ["in (DOWN, ACROSS):", "in [ACROSS]:"]);

async function warmed() {
  const options = { cacheFolder: folderWith() };
  const first = await mark(assignment, program, options);
  expect(first.runs).toBeGreaterThan(2);
  return { options, first };
}

test("reruns nothing for the same work, or for a new weight", async () => {
  const { options, first } = await warmed();
  expect(await mark(assignment, program, options)).toEqual({ ...first, runs: 0 });
  const reweighted = {
    ...assignment,
    cases: assignment.cases.map((each, index) => ({ ...each, weight: index + 5 })),
  };
  expect((await mark(reweighted, program, options)).runs).toBe(0);
});

test("runs only a new case", async () => {
  const { options } = await warmed();
  const more = withCases(all, "one word", "two words cross the first", "a word as wide as the grid");
  // The case fails, so it is run twice.
  expect((await mark(more, program, options)).runs).toBe(2);
});

test("reruns for changed work or changed limits", async () => {
  const { options, first } = await warmed();
  expect((await mark(assignment, model("crossword"), options)).verdict).toEqual([]);
  expect(
    (await mark({ ...assignment, limits: { ...assignment.limits, cpuSeconds: 3 } }, program, options)).runs,
  ).toBe(first.runs);
});

test.each([
  ["cut short", (text: string) => text.slice(0, 500)],
  ["altered", (text: string) => text.replace(/missed-word|finished/g, "crash")],
])("recomputes an entry that is %s", async (_, damage) => {
  const { options, first } = await warmed();
  const folder = join(options.cacheFolder, "runs");
  for (const name of readdirSync(folder))
    writeFileSync(join(folder, name), damage(readFileSync(join(folder, name), "utf8")));
  expect(await mark(assignment, program, options)).toEqual(first);
});
