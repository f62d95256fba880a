import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { grade, type Progress } from "../../../harness/workflows/grade/grade.js";
import { grade as command } from "../../helpers/cli.js";
import { resultsIn, sample, shortCases } from "../../helpers/course.js";
import { folderWith, writeFiles } from "../../helpers/files.js";

const RIGHT = sample("crossword/ada-example/a2.py");

function course() {
  const cwd = folderWith({
    ...shortCases(),
    "class/zed/a2.py": RIGHT,
    "class/ada/a2.py": RIGHT,
    "class/ada/output.txt": sample("crossword/ada-example/output.txt"),
    "class/bo/notes.md": "",
  });
  return {
    cwd,
    options: { inputs: [join(cwd, "class")], cases: join(cwd, "cases"), out: join(cwd, "reports") },
  };
}

test("resolves with what it writes to results.json, and reports progress", async () => {
  const { cwd, options } = course();
  const progress: Progress[] = [];
  const results = await grade({ ...options, cache: false, onProgress: (each) => progress.push(each) });
  expect(results).toStrictEqual(resultsIn(options.out));
  expect(results.results).toMatchObject([
    { student: "ada", score: 10 },
    {
      student: "bo",
      score: 0,
      needsReview: true,
      findings: expect.arrayContaining([expect.objectContaining({ code: "no-program" })]),
    },
    { student: "zed" },
  ]);
  expect(progress.map(({ done, total }) => `${done}/${total}`)).toEqual(["0/3", "1/3", "2/3", "3/3"]);
  expect(readdirSync(options.out).filter((name) => /^\.(cache|lock)/.test(name))).toEqual([]);
  expect(readdirSync(join(cwd, "class/zed"))).toEqual(["a2.py"]);
});

test("--only says who has no mark yet, and later keeps everyone else's", async () => {
  const { cwd, options } = course();
  const first = await grade({ ...options, only: ["Ada"] });
  expect([first.results.length, first.unmarked.length]).toEqual([1, 2]);
  expect(first.warnings).toContainEqual(expect.stringContaining("incomplete"));
  expect((await command(["export", "d2l"], { cwd })).stderr).toContain("without --only");

  const whole = await grade(options);
  const ran: unknown[] = [];
  const onProgress = ({ latest }: Progress) => void ran.push(latest?.student);
  expect((await grade({ ...options, only: ["zed"], cache: false, onProgress })).results).toEqual(
    whole.results,
  );
  expect(ran).toEqual([undefined, "zed"]);

  writeFiles(cwd, { "class/ada/a2.py": "" });
  const { results } = await grade({ ...options, only: ["zed"] });
  expect(results[0]).toMatchObject({ score: 10, reviewReasons: [expect.stringContaining("earlier run")] });
});

test("warns of rows and columns that it does not read", async () => {
  const { cwd, options } = course();
  writeFiles(cwd, { "m.csv": "assignment,student,total,Seen by\ncrosword,bo,3,Al\n" });
  const { warnings } = await grade({ ...options, assignment: "crossword", marks: [join(cwd, "m.csv")] });
  expect(warnings).toEqual(
    expect.arrayContaining([
      expect.stringContaining('column "Seen by"'),
      expect.stringContaining('rows for "crosword"'),
    ]),
  );
});

test("warns when staff marks are forgotten", async () => {
  const { cwd, options } = course();
  writeFiles(cwd, { "m.csv": "student,total\nbo,3\n" });
  expect((await grade({ ...options, marks: [join(cwd, "m.csv")] })).results[1]).toMatchObject({
    score: 3,
    needsReview: false,
  });
  expect((await grade(options)).warnings).toContainEqual(expect.stringContaining("add --marks"));
});

test.each([
  [["class", "--only", "adda"], /nobody called "adda".*Did you mean ada\?/],
  [["class", "--jobs", "0"], /1 or more/],
  [["class", "--sandbox", "on"], /auto, require, off/],
  [["class", "--due", "Friday"], /--due cannot be/],
  [["class", "--marks", "bad.csv"], /bad\.csv:2: "nobody" is not a student/],
  [["class", "--roster", "none.csv"], /none\.csv: There is no such file/],
  [["class", "--out", "class/ada/out"], /Reports cannot go here/],
  [["class", "--out", "bad.csv/out"], /A file is where a folder must go/],
  [["nowhere"], /nowhere: There is no such file or folder/],
  [["exprot"], /Did you mean `grade export`/],
  [["empty"], /There is no submission in empty/],
  [["marks", "m.csv"], /There are no results here/],
  [[], /Options for marking a class:[^]*--roster/],
])("grade %j exits 2 and writes nothing", async (args, message) => {
  const { cwd } = course();
  writeFiles(cwd, { "bad.csv": "student,total\nnobody,1\n", "empty/.keep": "" });
  expect(await command(args, { cwd })).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
  expect(existsSync(join(cwd, "reports"))).toBe(false);
});

test.skipIf(process.platform === "win32")("a name cannot steer the terminal", async () => {
  const cwd = folderWith({ ...shortCases(), "crossword/\x1b[2Jx/notes.md": "", "crossword/\x07loose": "" });
  const { stdout, stderr } = await command(["crossword"], { cwd });
  expect(stdout).toContain(String.raw`Needs review (1): \x1b[2Jx`);
  expect(stdout + stderr).not.toMatch(/[\x07\x1b]/);
});
