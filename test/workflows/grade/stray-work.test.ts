import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { range } from "../../../harness/support/lists.js";
import { planRun } from "../../../harness/workflows/grade/plan.js";
import { grade } from "../../helpers/cli.js";
import { shortCases } from "../../helpers/course.js";
import { folderWith } from "../../helpers/files.js";

const BOTH = shortCases();
const WORD_SEARCH = Object.fromEntries(Object.entries(BOTH).filter(([path]) => path.includes("wordsearch")));
const LAB = {
  "cases/lab2/model/lab2.py": "print(input())",
  "cases/lab2/cases.yaml": "cases: [{ name: one, input: [a] }]",
};

/** `count` students who each sent `file`. */
function sent(count: number, file: string, folder = "class") {
  return Object.fromEntries(
    range(count).map((n) => [`${folder}/${file.replace(".", "-")}-${n}x/${file}`, "x"]),
  );
}

function plan(files: Record<string, string>, inputs = ["class"], assignment?: string) {
  const cwd = folderWith(files);
  const options = { inputs: inputs.map((input) => join(cwd, input)), cases: join(cwd, "cases"), assignment };
  return planRun(options, join(cwd, "reports"));
}

test("crosswords stop a course that has only the word search, before any report is written", async () => {
  const cwd = folderWith({ ...WORD_SEARCH, ...sent(4, "a2.py"), ...sent(1, "WordSearchTest.java") });
  const { exitCode, stderr } = await grade(["class"], { cwd });
  expect(stderr).toMatch(
    /4 of 5 submissions look like work for crossword, not for wordsearch.*`grade init crossword`/,
  );
  expect([exitCode, existsSync(join(cwd, "reports"))]).toEqual([2, false]);
});

test.each([
  ["one crossword", { ...WORD_SEARCH, ...sent(1, "a2.py") }, /This submission looks like work for crossword/],
  ["another language", { ...WORD_SEARCH, ...sent(3, "maze.c") }, /another assignment.*`maze\.c`/],
  ["next week's lab", { ...LAB, ...sent(3, "lab3.py") }, /`lab3\.py`, and no `lab2\.py`/],
  ["crosswords in the same language", { ...LAB, ...sent(3, "a2.py") }, /like work for crossword/],
  ["a misnamed folder", { ...BOTH, ...sent(3, "a2.py", "class/wordsearch") }, /pass --assignment crossword/],
])("stops for %s", async (_, files, message) => {
  await expect(plan(files)).rejects.toThrow(message);
});

test("names the wrong one of two downloads", async () => {
  const files = { ...LAB, ...sent(9, "lab2.py"), ...sent(3, "lab3.py", "late") };
  await expect(plan(files, ["class", "late"])).rejects.toThrow(/late: 3 of 3/);
});

test.each([
  ["two strays", { ...WORD_SEARCH, ...sent(2, "a2.py"), ...sent(1, "WordSearchTest.java") }],
  ["some who forgot the program", { ...LAB, ...sent(3, "report.pdf"), ...sent(2, "lab2.py") }],
  ["a name of the students' own", { ...LAB, ...sent(3, "main.py") }],
  ["the same number with a zero", { ...LAB, ...sent(3, "Lab02.py") }],
  [
    "an old lab beside the right one",
    { ...LAB, "class/a/lab1.py": "", "class/a/lab2.py": "", "class/b/lab2.py": "" },
  ],
  [
    "one misfiled student",
    { ...BOTH, ...sent(3, "a2.py", "class/crossword"), ...sent(1, "a2.py", "class/wordsearch") },
  ],
])("goes on in silence for %s", async (_, files) => {
  expect((await plan(files)).warnings).toEqual([]);
});

test("only warns where much of the class fits, or --assignment says what it is", async () => {
  const mixed = await plan({ ...LAB, ...sent(3, "lab3.py"), ...sent(3, "lab2.py") });
  expect(mixed.warnings).toEqual([expect.stringMatching(/3 of 6 submissions look like.*lab3-py-0x/)]);
  const named = await plan({ ...LAB, ...sent(3, "lab3.py") }, ["class"], "lab2");
  expect([named.tasks.length, named.warnings.length]).toEqual([3, 1]);
});
