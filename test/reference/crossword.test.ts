import fc from "fast-check";
import { expect, test } from "vitest";
import { range } from "../../harness/support/lists.js";
import { buildCrossword, printCrossword } from "../../reference/crossword/builder.js";

/** Every run of two or more letters, across and down. */
function runsIn(rows: string[]) {
  const columns = range(20).map((col) => rows.map((row) => row[col]).join(""));
  return [...rows, ...columns].flatMap((line) => line.match(/\S{2,}/g) ?? []).sort();
}

test.each([
  ["no matching letter", ["apple", "burr"]],
  ["illegal adjacencies", ["ox", "on", "ax", "xi"]],
  ["reaches outside grid", ["cat", "cheerlessness"]],
  ["reaches outside grid", ["a".repeat(21)]],
])("the last word is skipped for %s: %j", (reason, words) => {
  const crossword = buildCrossword(words);
  expect(crossword.skipped).toEqual([{ word: words.at(-1), reason }]);
  expect(printCrossword(crossword)).toContain(`${words.at(-1)}: ${reason}\n`);
});

test("two words in a row may both go down", () => {
  const { placed } = buildCrossword(["lantern", "lip", "rug"]);
  expect(placed.map(({ direction }) => direction)).toEqual(["across", "down", "down"]);
});

test("a word of twenty letters fills its row", () => {
  expect(buildCrossword(["abcdefghijklmnopqrst"]).rows).toContain("abcdefghijklmnopqrst");
});

test("the grid is 20 by 20 and holds exactly the words that were placed", () => {
  const lists = fc.array(fc.stringMatching(/^[a-f]{2,12}$/), { maxLength: 25, size: "max" });
  const property = fc.property(lists, (words) => {
    const { rows, placed, skipped } = buildCrossword(words);
    expect(rows.map((row) => row.length)).toEqual(range(20).map(() => 20));
    expect(runsIn(rows)).toEqual(placed.map(({ word }) => word).sort());
    expect(placed.length + skipped.length).toBe(words.length);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
