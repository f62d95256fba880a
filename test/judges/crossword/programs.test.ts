import { describe, expect, test } from "vitest";
import { bundledAssignment, mark, model, withCases } from "../../helpers/marking.js";

type Patch = [string | RegExp, string];

const assignment = await bundledAssignment("crossword");
const TESTS = /crossword\(\["lantern[^]*/;
const HEAD = "def crossword(L):";
const NEW_GRID = "    grid = {}\n";
const SHOW = "    show(grid)\n";
const PRINT_ROW = 'print("|" + " ".join(row) + "|")';
const PRINT_ROWS = /for number, row in enumerate\(rows\):\n.*/;
const ONE = '["lantern", "night", "owl"]';
const TWO = '["compass", "north", "map"]';

const marked = (...patches: Patch[]) => mark(assignment, model("crossword", ...patches));

describe("a right program passes, whatever it does at the top level", () => {
  test.each<[string, ...Patch[]]>([
    [
      "asks for input, catching everything",
      [
        HEAD,
        `while True:\n    try:\n        n = int(input())\n        break\n    except:\n        pass\n${HEAD}`,
      ],
    ],
    ["exits before its definitions end", [HEAD, `import sys\nsys.exit()\n${HEAD}`]],
    [
      "redirects and closes its output",
      [TESTS, `import sys\nsys.stdout = open("output.txt", "w")\ncrossword(${ONE})\nsys.stdout.close()`],
    ],
    [
      "fills a global board in helper tests",
      [TESTS, `crossword(${ONE})\ngrid.clear()\ncrossword(${TWO})`],
      [NEW_GRID, ""],
      [
        HEAD,
        `grid = {}\ndef put(word): grid.update(zip(cells_of(word, (1, 1), DOWN), word))\nput("hello")\n${HEAD}`,
      ],
    ],
    [
      "sets up its board inside main",
      [NEW_GRID, ""],
      [TESTS, `def main():\n    global grid\n    grid = {}\n    crossword(${ONE})\nmain()`],
    ],
    [
      "tests in a loop",
      [NEW_GRID, ""],
      [TESTS, `for words in [${ONE}, ${TWO}]:\n    grid = {}\n    crossword(words)`],
    ],
    ["imports what it never uses", [HEAD, `import not_installed_anywhere\n${HEAD}`]],
    [
      "pauses and waits for Enter",
      [SHOW, `${SHOW}    __import__("time").sleep(2)\n    input("Press Enter")\n`],
    ],
    ["shuffles the list in place", [NEW_GRID, `${NEW_GRID}    import random\n    random.shuffle(L)\n`]],
  ])("%s", async (_, ...patches) => {
    const { verdict, cases } = await marked(...patches);
    expect(verdict).toEqual([]);
    expect(cases.every(({ passed }) => passed)).toBe(true);
  });
});

test.each<[string, ...Patch[]]>([
  ["pprint of strings", [PRINT_ROWS, '__import__("pprint").pprint(["".join(row) for row in rows])']],
  ["pprint of lists", [PRINT_ROWS, '__import__("pprint").pprint(rows)']],
  [
    "a border of letters",
    [PRINT_ROWS, 'print("x" * 22, *["x" + "".join(row) + "x" for row in rows], "x" * 22, sep="\\n")'],
  ],
  ["lettered rows", [PRINT_ROW, 'print(chr(65 + number), *row, "|")']],
  ["blanks of no width", [PRINT_ROW, 'print(" ".join(cell.strip() for cell in row))']],
  [
    "a grid after every word, with nothing between",
    ["grid.update(zip(cells, word))", "grid.update(zip(cells, word)); show(grid)"],
    [PRINT_ROW, 'print("".join(row))'],
  ],
  ["colour and double spacing", [PRINT_ROW, 'print("\\x1b[1m" + " ".join(row).rstrip() + "\\x1b[0m\\n")']],
])("reads %s", async (_, ...patches) => {
  expect((await marked(...patches)).verdict).toEqual([]);
});

test.each<[string, ...Patch[]]>([
  [
    "takes the list and its length",
    [HEAD, "def crossword(L, n):\n    L = L[:n]"],
    [TESTS, `crossword(${ONE}, 3)`],
  ],
  [
    "takes one text",
    [HEAD, 'def crossword(text):\n    L = text.split(",")'],
    [TESTS, 'crossword("lantern,night,owl")'],
  ],
  [
    "takes the words one by one",
    [HEAD, "def crossword(*L):"],
    [TESTS, 'crossword("lantern", "night", "owl")'],
  ],
  ["takes no list", [HEAD, `L = ${ONE}\ndef crossword():`], [TESTS, "crossword()"]],
  ["has the words typed in", [HEAD, "def crossword():\n    L = input().split()"], [TESTS, "crossword()"]],
  [
    "is a class",
    [HEAD, "def build(L):"],
    [
      TESTS,
      `class Puzzle:\n    def __init__(self, words): self.words = words\n    def draw(self): build(self.words)\nPuzzle(${ONE}).draw()`,
    ],
  ],
  ["returns a dictionary that nothing prints", [SHOW, "    return grid\n"]],
  ["has another name and no tests", [HEAD, "def make_puzzle(L):"], [TESTS, ""]],
])("finds the way into a program that %s, and deducts once", async (_, ...patches) => {
  const { verdict, criteria } = await marked(...patches);
  expect(verdict).toEqual(["interface"]);
  expect(criteria[0]!.automatic).toBe(8.5);
});

test("does not rescue a program that ignores its argument", async () => {
  const { criteria, diagnoses } = await marked(
    [HEAD, `WORDS = ${ONE}\ndef crossword(ignored):\n    L = WORDS`],
    [TESTS, "crossword(WORDS)"],
  );
  expect(criteria[0]!.automatic).toBe(0);
  expect(diagnoses).toEqual(["Uses letters that are not in the list"]);
});

test("asks a person, and takes no points, where the grid cannot be read", async () => {
  const score = await marked([
    PRINT_ROW,
    'print("".join(cell if cell == " " else cell + " " * (number % 3) for cell in row).rstrip())',
  ]);
  expect(score.needsReview).toBe(true);
  expect(score.score + score.pending).toBe(10);
  expect(score.faults[0]!.example.evidence![0]!.kind).toBe("text");
});

test("leaves pending what needs a module that this machine lacks", async () => {
  const score = await marked([HEAD, `import not_installed_anywhere as np\n${HEAD}\n    np.zeros(3)`]);
  expect(score).toMatchObject({ pending: 9, needsReview: true });
});

test.each<[string, string, Patch]>([
  ["Only alternates direction", "missed-word", ["in (DOWN, ACROSS):", "in [DOWN if turn % 2 else ACROSS]:"]],
  ["Does not check the ends of a word", "stray-word", ["if before in grid or after in grid:", "if False:"]],
  ["Does not check beside a word", "stray-word", [/elif \(row - across.*/, "elif False:"]],
  ["Wraps at the edge", "stray-word", ["0 <= row < SIZE and 0 <= col", "row < SIZE and col"]],
  [
    "Stops short of the edge",
    "missed-word",
    ["0 <= row < SIZE and 0 <= col < SIZE", "0 < row < SIZE - 1 and 0 <= col < SIZE"],
  ],
])("names the cause, and shrinks a long list: %s", async (title, code, patch) => {
  const { diagnoses, faults } = await marked(patch);
  expect(diagnoses).toEqual([title]);
  expect(faults[0]!.code).toBe(code);
  expect(faults[0]!.example.input!.split(", ").length).toBeLessThanOrEqual(3);
});

test("shrinks from a hidden case, and keeps the example hidden", async () => {
  const hidden = withCases(assignment, "further mixed words 1", "further mixed words 2");
  const { faults } = await mark(hidden, model("crossword", ["in (DOWN, ACROSS):", "in [DOWN]:"]));
  expect(faults[0]!.example.input!.split(", ").length).toBeLessThanOrEqual(4);
  expect(faults[0]!.example.case).toMatch(/^further/);
});

describe("paperwork", () => {
  const short = withCases(assignment, "one word");
  const topics = async (files: Record<string, string | Uint8Array>) =>
    (await mark(short, files)).findings.map(({ code, topic }) => `${code}/${topic}`);
  const { "a2.py": program, "output.txt": output } = model("crossword") as Record<string, string>;

  test("takes output.txt in UTF-16, under an IDLE banner", async () => {
    const saved = `\ufeffPython 3.7.0 on win32\r\n>>> \r\n===== RESTART: C:\\a2.py =====\r\n${output!.replaceAll("\n", "\r\n")}>>> `;
    expect(await topics({ "a2.py": program!, "output.txt": Buffer.from(saved, "utf16le") })).toEqual([]);
  });

  test("wants two grids in it", async () => {
    expect(
      await topics({ "a2.py": program!, "output.txt": output!.split("\n").slice(0, 20).join("\n") }),
    ).toEqual(["paperwork/output-file"]);
  });

  test("takes a crash in the file's own tests for paperwork", async () => {
    expect(await topics(model("crossword", [TESTS, `crossword(${ONE})\ncrossword(undefined)`]))).toEqual([
      "paperwork/own-run",
    ]);
  });
});

test("takes a prompt that never gives up for no fault in the file's own run", async () => {
  const asking = model("crossword", [
    TESTS,
    `crossword(${ONE})\ncrossword(${TWO})\nwhile True:\n    try: crossword([input()] * int(input()))\n    except: pass`,
  ]);
  expect((await mark(withCases(assignment, "one word"), asking)).findings).toEqual([]);
});

test("reads the grid after thousands of debugging lines", async () => {
  const noisy = model("crossword", [
    SHOW,
    `    for n in range(5000): print("checking", L[0], "at", n)\n${SHOW}`,
  ]);
  expect((await mark(withCases(assignment, "one word", "the handout's list"), noisy)).verdict).toEqual([]);
});
