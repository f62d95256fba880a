import fc from "fast-check";
import { expect, test } from "vitest";
import { sum } from "../../../harness/support/lists.js";
import { bundledAssignment, mark, model } from "../../helpers/marking.js";

const assignment = await bundledAssignment("crossword");
const refuses = (condition: string): [string, string] => [
  "if not all(is_inside",
  `if ${condition}:\n                    continue\n                if not all(is_inside`,
];

/** Each changes a line of its own, so any of them can be combined. */
const BUGS = {
  "no down word starts on a letter": refuses("step == DOWN and index == 0"),
  "no crossing at the end of a placed word": refuses("(row + step[1], col + step[0]) not in grid"),
  "one crossing only": ["elif is_clear(", "elif sum(cell in grid for cell in cells) < 2 and is_clear("],
  "no check of the ends": ["if before in grid or after in grid:", "if False:"],
  "no check of the sides": [/elif \(row - across.*/, "elif False:"],
  overwrites: ["grid[row, col] != letter or ", ""],
  "avoids the top row": ["0 <= row", "0 < row"],
  "falls off the right": ["col < SIZE", "col <= SIZE"],
  "no skip messages": ['print(word, "-", cells)', "pass"],
  "keeps its grid": [
    /def crossword\(L\):[^]*?grid = \{\}\n/,
    'def crossword(L, grid={}):\n    """Make a crossword."""\n',
  ],
} satisfies Record<string, [string | RegExp, string]>;

type Bug = keyof typeof BUGS;

// A bug that refuses good places can keep one that accepts bad places from showing. The grid is then really right.
const REFUSING: Bug[] = [
  "no down word starts on a letter",
  "no crossing at the end of a placed word",
  "one crossing only",
  "avoids the top row",
];
const ACCEPTING: Bug[] = [
  "no check of the ends",
  "no check of the sides",
  "overwrites",
  "falls off the right",
];

const markWith = (...bugs: Bug[]) => mark(assignment, model("crossword", ...bugs.map((bug) => BUGS[bug])));

test("refusing one kind of crossing costs much less than having no neighbour checks", async () => {
  expect((await markWith("no down word starts on a letter")).score).toBeGreaterThan(7);
  expect((await markWith("no crossing at the end of a placed word")).score).toBeGreaterThan(7);
  expect((await markWith("no check of the ends", "no check of the sides")).score).toBeLessThan(5.5);
});

test("adding a bug never raises a mark, except by the cases in which it hides another", async () => {
  const lists = fc.shuffledSubarray(Object.keys(BUGS) as Bug[], { minLength: 2, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(lists, async (all) => {
      const [without, withIt] = [await markWith(...all.slice(1)), await markWith(...all)];
      const mayHide = REFUSING.includes(all[0]!) && all.some((bug) => ACCEPTING.includes(bug));
      const mended = withIt.cases.filter(
        ({ passed }, index) => mayHide && passed && !without.cases[index]!.passed,
      );
      const most = without.score + sum(mended.map(({ points }) => points));
      expect(withIt.score + withIt.pending).toBeLessThanOrEqual(most);
    }),
    { seed: 20, numRuns: Number(process.env.PROPERTY_RUNS ?? 6), endOnFailure: true },
  );
});
