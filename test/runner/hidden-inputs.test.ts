import { join } from "node:path";
import { expect, test } from "vitest";
import { findHiddenInputs } from "../../harness/runner/hidden-inputs.js";
import { openRunner } from "../../harness/runner/runner.js";
import { assignmentFrom } from "../config/loading.js";
import { grade } from "../helpers/cli.js";
import { folderWith } from "../helpers/files.js";
import { assignment } from "../judges/general/marking.js";

test("a supplied file is hidden if only hidden cases have a use for it", async () => {
  const names = [
    "1.in",
    "11.in",
    "both.txt",
    "stem.txt",
    "usual.txt",
    "listed.txt",
    "unused.txt",
    "tools.py",
  ];
  const lab = await assignmentFrom({
    ...Object.fromEntries(names.map((name) => [`lab/supplied/${name}`, ""])),
    "lab/supplied/index.txt": "listed.txt",
    "lab/model/lab.py": "def size(name='usual.txt'):\n    return 0\n",
    "lab/cases.yaml": `
- { name: open, eval: "size('11.in'), size('both.txt'), size('stem')" }
- { name: code, hidden: true, eval: "size('1.in'), size('both.txt'), size('stem.txt')" }
- { name: typed, hidden: true, input: [usual.txt, listed.txt, tools.py] }`,
  });
  expect(findHiddenInputs(lab)).toEqual(["1.in"]);
});

test("so is one that only a hidden test opens", async () => {
  const lab = await assignmentFrom({
    "lab/supplied/small.txt": "a",
    "lab/supplied/large.txt": "abc",
    "lab/model/lab.py": "def size(name):\n    return len(open(name).read())\n",
    "lab/tests/test_lab.py": `import unittest
from lab import size
class T(unittest.TestCase):
    def test_open(self):
        self.assertEqual(size("small.txt"), 1)

    def test_secret(self):
        self.assertEqual(size("large.txt"), 3)
`,
    "lab/cases.yaml": '- { name: t, tests: test_lab.py, overrides: [{ match: "*secret", hidden: true }] }',
  });
  expect(findHiddenInputs(lab)).toEqual(["large.txt"]);
});

test("files of one name are told apart by their folders, and a public file's list counts", async () => {
  const names = ["open/in.txt", "secret/in.txt", "big-data.txt", "data.txt", "typed.txt", "listed.txt"];
  const lab = await assignmentFrom({
    ...Object.fromEntries(names.map((name) => [`lab/supplied/${name}`, "1\n"])),
    "lab/supplied/index.txt": "listed.txt",
    "lab/model/lab.py": "def run(text):\n    return 0\n",
    "lab/cases.yaml": JSON.stringify([
      { name: "a", stdin: { file: "open/in.txt" } },
      { name: "b", hidden: true, stdin: { file: "secret/in.txt" } },
      { name: "c", eval: String.raw`run("1\ntyped.txt\n"), run("big-data.txt index.txt")` },
      { name: "d", hidden: true, input: ["data.txt", "typed.txt", "index.txt", "listed.txt"] },
    ]),
  });
  expect(findHiddenInputs(lab)).toEqual(["data.txt", "secret/in.txt"]);
});

test("a public case that needs a hidden file waits for a person, until a public case names that file", async () => {
  const program = "def size(n):\n    return len(open(f'maze{n}.txt').read())\n";
  const cacheFolder = join(folderWith({}), "cache");
  const judge = async (moreCases: string) => {
    const lab = await assignmentFrom({
      "lab/supplied/maze1.txt": "abc",
      "lab/model/lab.py": `${program}def one():\n    return 1\n`,
      "lab/cases.yaml": `
- { name: built, eval: "size(1)" }
- { name: other, eval: "one()" }
- { name: secret, hidden: true, eval: "size(1), 'maze1.txt'" }
${moreCases}`,
    });
    const files = [
      { path: "lab.py", size: program.length, read: () => Promise.resolve(Buffer.from(program)) },
    ];
    const runner = await openRunner({ cacheFolder });
    const { cases, warnings } = await runner
      .judge(lab, { assignment: "lab", student: "s", name: "S", files })
      .finally(() => runner.close());
    return {
      warnings,
      verdicts: cases.map(({ findings }) => findings.map(({ unsure }) => (unsure ? "unsure" : "wrong"))),
    };
  };
  expect(await judge("")).toEqual({
    verdicts: [["unsure"], ["wrong"], []],
    warnings: [expect.stringContaining('the public case "built" uses maze1.txt')],
  });
  expect(await judge(`- { name: named, eval: "'maze1.txt'" }`)).toEqual({
    verdicts: [[], ["wrong"], [], []],
    warnings: [],
  });
});

test("a file whose name the program builds is hidden if the model needs it only in hidden cases", async () => {
  const lab = await assignmentFrom({
    ...Object.fromEntries([1, 2, 3, 4].map((n) => [`lab/supplied/maze${n}.txt`, "x".repeat(n)])),
    "lab/supplied/notes.txt": "For the handout.",
    "lab/supplied/large.csv": "a,b",
    "lab/model/lab.py": `def size(n): return len(open(f"maze{n}.txt").read())
def table(name): return open(name + ".csv").read()`,
    "lab/cases.yaml": `
- { name: open, eval: "size(1)" }
- { name: secret, hidden: true, eval: "size(1), size(2)" }
- { name: other, hidden: true, eval: "size(4)" }
- { name: stem, hidden: true, eval: "table('large')" }`,
  });
  expect(findHiddenInputs(lab)).toEqual(["large.csv", "maze2.txt", "maze4.txt"]);
  expect(lab.warnings).toEqual([]);
});

test("with too many such files to tell apart, staff are warned", async () => {
  const numbers = Array.from({ length: 120 }, (_, n) => n);
  const lab = await assignmentFrom({
    ...Object.fromEntries(numbers.map((n) => [`lab/supplied/part${n}.txt`, "x"])),
    "lab/model/lab.py": "def size(count): return sum(len(open(f'part{n}.txt').read()) for n in range(count))",
    "lab/cases.yaml": "[{ name: open, eval: 'size(1)' }, { name: secret, hidden: true, eval: 'size(120)' }]",
  });
  expect(findHiddenInputs(lab)).not.toContain("part0.txt");
  expect(lab.warnings).toEqual([expect.stringContaining("could not tell which files")]);
});

test("a right program that reads every supplied file at its start loses no public case", async () => {
  const mark = assignment(
    "print(len(open(f'maze{input()}.txt').read()))",
    [["1"], { input: ["2"], hidden: true }],
    {},
    "lab.py",
    { "lab/supplied/maze1.txt": "a", "lab/supplied/maze2.txt": "secret" },
  );
  const readsAll = (size: string) => `mazes = [open(f'maze{n}.txt').read() for n in (1, 2)]\nprint(${size})`;
  expect((await mark(readsAll("len(mazes[int(input()) - 1])"))).summary).toBe("unsure pass");
  const quotes = await mark(readsAll("input(), mazes"));
  expect(quotes.summary).toBe("crash wrong");
  expect(JSON.stringify(quotes.cases[0])).not.toContain("secret");
});

const MAZES = { "lab/supplied/maze1.txt": "a", "lab/supplied/maze2.txt": "bc" };
const MAZE_CASES = "[{ name: open, eval: 'size(1)' }, { name: secret, hidden: true, eval: 'size(2)' }]";
const SIZE = "def size(n): return len(open(f'maze{n}.txt').read())";

test.each([
  ["has copies of the files", { "lab/model/maze1.txt": "a", "lab/model/maze2.txt": "bc" }],
  [
    "has a judge that throws when it crashes",
    {
      "lab/assignment.yaml": "judge: ./judge.mjs\nmain: lab.py",
      "lab/cases.yaml": "[{ name: open, n: 1 }, { name: secret, hidden: true, n: 2 }]",
      "lab/judge.mjs":
        "export default { play: async ({ n }, program) => (await program.call('size', [n])).returned.toFixed(), assess: () => [] };",
    },
  ],
])("such a file is found for a model that %s", async (_, files) => {
  const lab = await assignmentFrom({
    ...MAZES,
    "lab/model/lab.py": SIZE,
    "lab/cases.yaml": MAZE_CASES,
    ...files,
  });
  expect(findHiddenInputs(lab)).toEqual(["maze2.txt"]);
});

test("a case that differs from run to run hides no file by that, and staff are warned", async () => {
  const lab = await assignmentFrom({
    ...MAZES,
    "lab/model/lab.py": `import time\n${SIZE}`,
    "lab/cases.yaml": "[{ name: open, eval: '1' }, { name: clock, hidden: true, eval: 'time.time_ns()' }]",
  });
  expect([findHiddenInputs(lab), lab.warnings]).toEqual([[], [expect.stringContaining("could not tell")]]);
});

test("files are not withheld if a public case needs one of them, and the export says so", async () => {
  const cwd = folderWith({
    "cases/lab/supplied/books/a.txt": "cat dog",
    "cases/lab/supplied/books/b.txt": "cat emu",
    "cases/lab/supplied/named.txt": "",
    "cases/lab/model/lab.py":
      "import glob\ndef has(word): return any(word in open(path).read() for path in glob.glob('books/*'))",
    "cases/lab/cases.yaml": JSON.stringify([
      { name: "cat", eval: "has('cat')" },
      ...["dog", "emu", "named.txt"].map((word) => ({ name: word, hidden: true, eval: `has('${word}')` })),
    ]),
  });
  const { stdout, stderr } = await grade(["export", "students"], { cwd });
  expect(stdout).toMatch(/only hidden cases use them: named.txt$/m);
  expect(stderr).toContain("could not tell which files of supplied/");
});
