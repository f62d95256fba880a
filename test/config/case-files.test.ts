import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../../harness/support/errors.js";
import { loadAssignments } from "../../harness/workflows/load-assignments.js";
import { folderWith } from "../helpers/files.js";
import { LAB, mistakesIn, ONE_CASE, assignmentFrom } from "./loading.js";

const inputs = async (path: string, text: string | Uint8Array) =>
  (await assignmentFrom({ ...(path.startsWith("lab") && LAB), [path]: text })).cases.map(
    ({ input }) => input,
  );
const named = (name: string) => `cases: [{name: ${name}, words: [a]}]`;

describe("files of cases", () => {
  it("gives a case its defaults and its place", async () => {
    const { cases } = await assignmentFrom({ "crossword/a.yaml": ONE_CASE });
    const file = expect.stringMatching(/a\.yaml$/);
    const input = { words: ["apple"] };
    expect(cases).toEqual([
      { name: "one", weight: 1, hidden: false, criterion: "placement", input, file, line: 2 },
    ]);
  });

  it("reads sub-folders in a fixed order, but not verify/, the model or hidden files", async () => {
    const one = (name: string) => `- {name: ${name}, input: []}`;
    const { cases } = await assignmentFrom({
      ...LAB,
      "lab/z.YML": one("z"),
      "lab/deep/er/a.yaml": one("deep"),
      "lab/B.yaml": one("B"),
      "lab/empty.yaml": "# nothing yet\n",
      "lab/verify/known.yaml": "programs: []",
      "lab/model/config.yaml": "a: 1",
      "lab/.draft.yaml": "]",
    });
    expect(cases.map(({ name }) => name)).toEqual(["B", "one", "deep", "z"]);
  });

  it.skipIf(process.platform === "win32")(
    "follows a link that leads round in a circle only once",
    async () => {
      const folder = folderWith({ "crossword/a.yaml": ONE_CASE });
      symlinkSync(".", join(folder, "crossword/again"));
      expect((await loadAssignments(folder))[0]!.cases).toHaveLength(1);
    },
  );

  it("lets a file set defaults that a case overrides", async () => {
    const { cases } = await assignmentFrom({
      "wordsearch/a.yaml":
        "hidden: yes\nweight: 3\ncriterion: board\ncases:\n- name: a\n- {name: b, hidden: no, weight: 0, criterion: search}",
    });
    expect(cases).toMatchObject([
      { hidden: true, weight: 3, criterion: "board" },
      { hidden: false, weight: 0, criterion: "search" },
    ]);
  });

  it("follows anchors and merges", async () => {
    const text = `
fruit: &fruit [apple, pear]
x-heavy: &heavy { weight: 5, hidden: true }
cases:
  - &first { name: a, words: *fruit, weight: 2 }
  - { name: b, <<: [*heavy, *first], hidden: false }`;
    const { cases } = await assignmentFrom({ "crossword/a.yaml": text });
    expect(cases[1]).toMatchObject({
      name: "b",
      weight: 5,
      hidden: false,
      input: { words: ["apple", "pear"] },
    });
  });

  it("keeps text as it was typed", async () => {
    const typed = ["null", "true", "no", "on", "007", "1e3", "~", "0x1F", "1.50", "2026-01-01", ".inf"];
    expect(await inputs("lab/cases.yaml", `- {name: 007, input: [${typed.join(", ")}]}`)).toEqual([
      { input: typed },
    ]);
    expect(await inputs("crossword/a.yaml", "- {name: a, words: [Null, TRUE, no]}")).toEqual([
      { words: ["null", "true", "no"] },
    ]);
    expect(
      await inputs("wordsearch/a.yaml", "- {name: a, seed: 007, words: null, replies: [y, no, 1]}"),
    ).toEqual([{ seed: "007", words: ["null"], replies: ["y", "no", "1"] }]);
  });

  it.each<[string, string | Uint8Array]>([
    ["a BOM", `\ufeff${ONE_CASE}`],
    ["CRLF", ONE_CASE.replaceAll("\n", "\r\n")],
    ["UTF-16", Buffer.from(`\ufeff${ONE_CASE}`, "utf16le")],
    ["Windows-1252", Buffer.from(`# caf\xe9\n${ONE_CASE}`, "latin1")],
    [
      "no-break spaces for indentation",
      ONE_CASE.replace(/^ +/gm, (indent) => "\u00a0".repeat(indent.length)),
    ],
    ["no-break spaces after keys", ONE_CASE.replaceAll(": ", ":\u00a0")],
    ["a document marker", `---\n${ONE_CASE}...\n`],
  ])("reads a file with %s", async (_, text) => {
    expect(await inputs("crossword/a.yaml", text)).toEqual([{ words: ["apple"] }]);
  });

  it.each(["apple pear", "apple, pear", "Apple;PEAR", "|\n    apple\n    pear"])(
    "reads words typed as %j",
    async (words) => {
      expect(await inputs("crossword/a.yaml", `- name: a\n  words: ${words}`)).toEqual([
        { words: ["apple", "pear"] },
      ]);
    },
  );

  it("reads input as a block, a list with empty lines, or one line", async () => {
    const text =
      "- name: a\n  input: |\n    3 4\n\n     x\n- name: b\n  input:\n  -\n  - b\n- {name: c, input: 1 2}";
    expect(await inputs("lab/cases.yaml", text)).toEqual([
      { input: ["3 4", "", " x"] },
      { input: ["", "b"] },
      { input: ["1 2"] },
    ]);
  });

  it("gives arguments their types", async () => {
    expect(
      await inputs("lab/cases.yaml", `- {name: a, call: f, args: [1, "1", true, null, no, [2.5], {k: 3}]}`),
    ).toEqual([{ call: "f", args: [1, "1", true, null, "no", [2.5], { k: 3 }] }]);
  });
});

describe("mistakes in files of cases", () => {
  it("lists all of them, in all files, in order", async () => {
    expect(
      await mistakesIn({
        "crossword/a.yaml":
          "cases:\n  - name: a\n    wrods: [a]\n    weight: -1\n  - name: b\n    words:\n      - ok\n      - it's\n",
        "crossword/b.yaml": "cases:\n  - name: a\n    words: [x]\n    criterion: placment\n",
        "wordsearch/a.yaml": "cases:\n  - name: a\n    words: [{kind: norht}]\n",
      }),
    ).toEqual([
      "crossword/a.yaml:3: Unknown key `wrods`. Did you mean `words`?",
      "crossword/a.yaml:4: `weight` must be at least 0, not `-1`.",
      "crossword/a.yaml:8: Item 2 of `words` cannot be `it's`. Use only the letters A to Z.",
      "crossword/b.yaml:2: Duplicate case name: `a` is already used at crossword/a.yaml:2. Rename one.",
      "crossword/b.yaml:4: The rubric has no criterion `placment`. Did you mean `placement`?",
      "wordsearch/a.yaml:3: `kind` cannot be `norht`. Did you mean `north`?",
    ]);
  });

  it.each([
    ["crossword", "cases:\n\t- name: a", 2, "indented with a tab"],
    ["crossword", "cases:\n  - name: a: b\n    words: [a]", 2, "put quotes round text"],
    ["crossword", `${ONE_CASE}---\n${ONE_CASE}`, 4, "second YAML document"],
    ["crossword", `${ONE_CASE}    words: [b]`, 4, "already set on line 3"],
    ["crossword", "cases:\n  - name: a\n    words: *fruit", 3, "No anchor `&fruit`"],
    ["crossword", "cases: &loop\n  - *loop", 2, "No anchor `&loop`"],
    ["crossword", "case:\n  - name: a", 1, "Did you mean `cases`?"],
    ["crossword", "cases:\n  name: a", 1, "must be a list"],
    ["crossword", `\`\`\`yaml\n${ONE_CASE}\`\`\``, 1, "Markdown fence"],
    ["crossword", "just words", 1, "Expected keys with values"],
    ["crossword", "- {name: a, words: [a], weight:2}", 1, "space after the colon"],
    ["crossword", "- words: [a]", 1, "`name` is missing"],
    ["crossword", "- name: a", 1, "has no words"],
    ["crossword", "- name: a\n  words:", 2, "has no value"],
    ["crossword", "- name: a\n  words: [café]", 2, "only the letters A to Z"],
    ["crossword", "- name: a\n  words: [apple pear]", 2, "commas between words"],
    ["crossword", "- name: a\n  words: [a]\n  weight: 0,5", 3, "point for decimals"],
    ["crossword", "- name: a\n  words: [a]\n  hidden: maybe", 3, "true or false"],
    ["crossword", "- name: a\n  words: [a]\n  generate: {seed: 1}", 2, "both `generate` and `words`"],
    ["crossword", "- name: a\n  generate: {seed: 1, cuont: 2}", 2, "Did you mean `count`?"],
    ["crossword", "- name: a\n  generate: {seed: 1, count: 1.5}", 2, "a whole number"],
    ["crossword", "- {name: a, words: [a], weight: 0}", 1, "Every case has weight 0"],
    ["crossword", "- {name: a, words: [a], criterion: documentation}", 1, "marked by checks"],
    [
      "crossword",
      "- {name: a, generate: {seed: 1, count: 5}}\n- {name: a, generate: {seed: 2, count: 5}}",
      2,
      "`a 1`",
    ],
    ["crossword", "w: &w [b4]\ncases: [{name: a, words: *w}, {name: b, words: *w}]", 1, "cannot be `b4`"],
    ["wordsearch", "- name: a\n  words: [{kind: path, lenght: 3}]", 2, "Did you mean `length`?"],
    ["wordsearch", "- name: a\n  words: [{kind: path, length: 17}]", 2, "at most 16"],
    ["wordsearch", "- name: a\n  words: [{kind: wraps, length: 3}]", 2, "only for `path`"],
    ["wordsearch", "- name: a\n  words: [{kind: starts-at}]", 2, "needs a cell"],
    ["wordsearch", "- name: a\n  words: [{kind: ends-at, cell: [0, 1]}]", 2, "at least 1"],
    ["wordsearch", "- name: a\n  words: [one-letter]", 2, "{ kind: one-letter }"],
    ["wordsearch", "- name: a\n  seed: 0\n  words: [a]", 2, "starts no game"],
    ["lab", "- name: a", 1, "no `input`, `call`"],
    ["lab", "- name: a\n  call: f(1)", 2, "only a function's name"],
    ["lab", "- name: a\n  call: f\n  args: 3", 3, "must be a list"],
    ["lab", "- name: a\n  call: f\n  args: [[12345678901234567890]]", 3, "cannot be passed on exactly"],
    ["lab", "- name: a\n  input:\n    - time: noon", 3, "Put quotes round"],
    ["lab", "- name: a\n  input: [!stop ]", 2, "as a tag"],
  ])("explains in %s: %j", async (id, text, line, words) => {
    const mistakes = await mistakesIn({ ...(id === "lab" && LAB), [`${id}/cases.yaml`]: text });
    expect(mistakes).toEqual([expect.stringContaining(words)]);
    expect(mistakes[0]).toMatch(new RegExp(`^${id}/cases.yaml:${line}: `));
  });

  it("refuses aliases that multiply without end", async () => {
    const levels = Array.from({ length: 12 }, (_, n) => `x-${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]`);
    const text = ["x-0: &a0 [x]", ...levels, "cases: [{name: a, call: f, args: *a12}]"].join("\n");
    expect(await mistakesIn({ ...LAB, "lab/cases.yaml": text })).toEqual([
      expect.stringContaining("million"),
    ]);
  });

  it("passes over no file of cases in silence", async () => {
    expect(
      await mistakesIn({
        "crossword/a.yaml": named("a"),
        "crossword/b.yaml.txt": named("b"),
        "c.yaml": named("c"),
      }),
    ).toEqual([
      expect.stringMatching(/^c.yaml:1: .*no assignment's folder/),
      expect.stringMatching(/b.yaml.txt: .*`.txt`/),
    ]);
  });

  it("answers any damage to a file with an assignment or an input error", async () => {
    const sound =
      "hidden: true\ncases:\n  - &a {name: a, seed: 5, words: [x, {kind: path, length: 3}]}\n  - <<: *a\n    name: b\n";
    const junk = fc.constantFrom(
      ...":-[]{},&*!|>?#'\"\n\t ".split(""),
      "",
      "<<: ",
      "__proto__: ",
      "? ",
      "!!set ",
      "!!omap ",
    );
    const edits = fc.array(fc.tuple(fc.nat(sound.length), fc.nat(6), junk), { minLength: 1, maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(edits, async (changes) => {
        const text = changes.reduce(
          (all, [at, cut, put]) => all.slice(0, at) + put + all.slice(at + cut),
          sound,
        );
        const outcome = await assignmentFrom({ "wordsearch/a.yaml": text }).catch((error: unknown) => error);
        expect(outcome instanceof Error ? outcome : new InputError("loaded")).toBeInstanceOf(InputError);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
