import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../helpers/files.js";
import { bundledAssignment, mark, model, withCases } from "../../helpers/marking.js";

type Patch = [string | RegExp, string];

const assignment = await bundledAssignment("wordsearch");
const FOUND = `"'" + word + "' was found on the board!\\n"`;
const ABSENT = `"There is no '" + word + "' on the board."`;
const CELL = 'withPath && used[cell] ? "|<%c>| " : "| %c | "';
const STEP = "spells(rest.substring(1), row + move[0], col + move[1])";
const START = "spells(word.toUpperCase(), cell / SIDE, cell % SIDE)";
const PICTURE = "    /** The board as text";
const SCANNER = "int seed = -1;";

const marked = (...patches: Patch[]) => mark(assignment, model("wordsearch", ...patches));

test.each<[string, ...Patch[]]>([
  ['a "no" in its message for a found word', [FOUND, 'word + " is on the board, no problem!\\n"']],
  ["wording that says neither", [FOUND, '"Bingo\\n"'], [ABSENT, '"Bad luck"']],
  ["stars, and no walls", [CELL, 'withPath && used[cell] ? "*%c*" : " %c "']],
  [
    "small letters for marks",
    [
      `${CELL}, letters[cell]`,
      '"%c ", withPath && used[cell] ? Character.toLowerCase(letters[cell]) : letters[cell]',
    ],
  ],
  ["colour for marks", [CELL, 'withPath && used[cell] ? "\\u001b[31m%c\\u001b[0m " : "%c "']],
  ["a question before the seed", [SCANNER, `System.out.println("Who plays?"); keys.nextLine(); ${SCANNER}`]],
  [
    "a question after n",
    [
      'System.out.println("Terminating ...");',
      'System.out.println("Save your score? (Y / N)"); keys.nextLine();',
    ],
  ],
  ["no board until a word is found", ["puzzle.picture(false) + ", ""]],
])("deducts only format for %s", async (_, ...patches) => {
  const { verdict, cases, needsReview } = await marked(...patches);
  expect(verdict).toEqual(["format"]);
  expect(cases.filter(({ passed }) => !passed)).toEqual([]);
  expect(needsReview).toBe(false);
});

test("leaves the wording for an absent word free", async () => {
  expect((await marked([ABSENT, '"The word was found 0 times."'])).verdict).toEqual([]);
});

test("is not fooled by messages that are swapped", async () => {
  const { verdict } = await marked(
    [FOUND, '"Not found.\\n"'],
    [ABSENT, `"'" + word + "' was found on the board!"`],
  );
  expect(verdict).toEqual(expect.arrayContaining(["false-found", "false-missing"]));
});

test("catches a bad seed that is kept after a good one is typed", async () => {
  const { faults } = await marked(
    [SCANNER, `int first = 0, tries = 0; ${SCANNER}`],
    [": -1;", ": -1; if (tries++ == 0) first = seed;"],
    ["new WordSearch(seed)", "new WordSearch(first)"],
  );
  expect(faults.map(({ key }) => key)).toEqual(["seed-range/kept"]);
});

test("fails only the dialogue cases for a fault of the dialogue", async () => {
  const { criteria } = await marked(['reply.equalsIgnoreCase("y")', 'reply == "y"']);
  expect(
    criteria
      .filter(({ from, automatic, outOf }) => from !== "staff" && automatic < outOf)
      .map(({ id }) => id),
  ).toEqual(["dialogue"]);
});

test("gives next to nothing to a program that prints nothing", async () => {
  const { criteria } = await marked([SCANNER, `System.out.close(); ${SCANNER}`]);
  expect(criteria.filter(({ from }) => from === "cases").map(({ automatic }) => automatic)).toEqual([
    0, 0, 0,
  ]);
});

test.each<[string, number, Patch]>([
  ["Never goes diagonally", 1, [STEP, `move[0] * move[1] == 0 && ${STEP}`]],
  ["Does not unmark when backing up", 1, ["used[cell] = isSpelt;", ""]],
  [
    "Wraps at the edge",
    1,
    [STEP, "spells(rest.substring(1), (row + move[0] + 4) % 4, (col + move[1] + 4) % 4)"],
  ],
  ["Keeps marks from the last word", 2, ["java.util.Arrays.fill(used, false);", ""]],
])("names the cause, on the fewest words: %s", async (title, words, patch) => {
  const { diagnoses, faults } = await marked(patch);
  expect(diagnoses).toEqual([title]);
  expect(faults[0]!.example.input!.split(", ").filter((typed) => /^[A-Z]+$/.test(typed))).toHaveLength(words);
});

test("gives a line that shows the fault when it is pasted", async () => {
  const files = model("wordsearch", [STEP, `move[0] * move[1] == 0 && ${STEP}`]);
  const { example } = (await mark(withCases(assignment, "goes north-east"), files)).faults[0]!;
  const { stdout } = await execa("sh", ["-c", example.reproduce!.line], { cwd: folderWith(files) });
  expect(stdout).toContain(`There is no '${/`(\w+)`/.exec(example.message)![1]}' on the board.`);
});

describe("recursion", () => {
  const short = withCases(assignment, "accepts the lowest seed");
  const loop: Patch = [START, "letters[cell] == word.charAt(0) && other(0)"];
  const other = (code: string): Patch => [PICTURE, `${code}\n${PICTURE}`];

  test.each<[string, ...Patch[]]>([
    ["through a lambda", [STEP, `((java.util.function.BooleanSupplier) () -> ${STEP}).getAsBoolean()`]],
    ["through a stream", [STEP, `java.util.stream.Stream.of(0).anyMatch(any -> ${STEP})`]],
    [
      "through a helper class",
      [STEP, "new Next().from(rest.substring(1), row + move[0], col + move[1])"],
      other("class Next { boolean from(String s, int r, int c) { return spells(s, r, c); } }"),
    ],
  ])("counts %s", async (_, ...patches) => {
    expect((await mark(short, model("wordsearch", ...patches))).verdict).toEqual([]);
  });

  test.each<[string, string]>([
    [
      "an overload",
      "boolean other(int n) { return other(n, n); } boolean other(int a, int b) { return letters[a] == letters[b]; }",
    ],
    [
      "a branch that never runs",
      'static final boolean OLD = false; boolean other(int n) { if (OLD) return spells("", n, n); return true; }',
    ],
    ["a printer", "boolean other(int n) { System.out.print(letters[n]); return n == 3 || other(n + 1); }"],
    ["a reset", "boolean other(int n) { used[n] = false; return n == 15 || other(n + 1); }"],
  ])("does not count %s", async (_, code) => {
    const score = await mark(short, model("wordsearch", loop, other(code)));
    expect(score).toMatchObject({ score: 0, needsReview: true, zeroed: { code: "no-recursion" } });
    expect(score.zeroed!.otherwise).toBeGreaterThan(0);
  });

  test("gives no zero where branching recursion might be the search", async () => {
    const code = "boolean other(int n) { for (int i = n + 1; i < 3; i++) other(i); return true; }";
    const score = await mark(short, model("wordsearch", loop, other(code)));
    expect(score.needsReview).toBe(true);
    expect(score.zeroed).toBeUndefined();
  });
});

test("builds an Eclipse project, whatever else is in it", async () => {
  const { "WordSearch.java": board, "WordSearchTest.java": main } = model("wordsearch");
  const score = await mark(withCases(assignment, "goes east"), {
    "LA2/src/module-info.java": "module la2 { requires junit; }",
    "LA2/src/wrong/WordSearch.java": `\ufeffpackage la2;\nimport org.junit.Test;\n${board}`.replaceAll(
      "\n",
      "\r\n",
    ),
    "LA2/src/wrong/WordSearchTest (1).java": Buffer.from(`package la2; // \x93quoted\x94\n${main}`, "latin1"),
    "LA2/test/BoardTest.java":
      "import org.junit.*; class BoardTest { @Test void t() { new WordSearch(1); } }",
    "LA2/backup/WordSearch.java": "package la2; class WordSearch { unfinished",
    "LA2/bin/la2/WordSearch.class": "stale",
  });
  expect(score).toMatchObject({ verdict: [], needsReview: false });
});

test("shows a compiler error at the student's own line", async () => {
  const { faults, needsReview } = await marked(["return isSpelt;", "return isSpelt"]);
  expect(needsReview).toBe(true);
  expect(faults[0]!.example.evidence![0]).toMatchObject({
    kind: "source",
    file: "WordSearch.java",
    lines: expect.arrayContaining(["        return isSpelt"]),
  });
});
