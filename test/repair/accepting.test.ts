// What becomes of a proposed repair: in feedback, in the self-check, in a sheet, by itself, and on the page.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import type { ResultJson } from "../../harness/report/results-json.js";
import { executablePath, openPage } from "../helpers/browser.js";
import { grade } from "../helpers/cli.js";
import { writeFiles } from "../helpers/files.js";
import { startServer, succeed } from "../helpers/lab.js";
import { need } from "../helpers/machine.js";
import { courseOf, marked } from "../helpers/repairs.js";

const RIGHT = "def fee(age):\n    if age < 12:\n        return 4\n    return 9\n";
const CASES = [
  ...[3, 11, 30].map((age) => `call: fee, args: [${age}]`),
  "call: fee, args: [12], hidden: true",
  "call: fee, args: [4321], hidden: true",
];
const PROGRAMS = {
  colon: RIGHT.replace("12:", "12"),
  bound: RIGHT.replace("<", "<="),
  guess: "def fee(age):\n    if age < 12:\n        return 5\n      return 9\n",
};
const policy = (text: string) => ({ "cases/lab/assignment.yaml": `repair: { ${text} }` });
const course = (text: string) => courseOf("fee.py", RIGHT, CASES, PROGRAMS, policy(text));
const feedbackOf = (cwd: string, { feedback }: ResultJson) =>
  [feedback.text, feedback.html].map((path) =>
    readFileSync(join(cwd, "reports", path), "utf8").replace(/\s+/g, " "),
  );

test("feedback shows the line, the edit or nothing, and staff always see the edit", async () => {
  const cwd = course("penalty: 1");
  const { bound, colon } = await marked(cwd, "--repair");
  for (const page of feedbackOf(cwd, bound!)) {
    expect(page).toContain("at or near line 2 of");
    expect(page).not.toMatch(/(<|&lt;)= 12|4321/);
  }
  expect(feedbackOf(cwd, colon!)[0]).toContain("Your program builds with `:` added on line 2.");
  expect(readFileSync(join(cwd, "reports", bound!.staffPage), "utf8")).toContain(
    "this earns 10 and passes 5 of 5 cases",
  );
  writeFiles(cwd, policy("feedback: edit"));
  await succeed(cwd, "again");
  expect(feedbackOf(cwd, bound!)[0]).toContain("- if age <= 12: + if age < 12:");
  writeFiles(cwd, policy("feedback: nothing"));
  await succeed(cwd, "again");
  for (const page of feedbackOf(cwd, bound!)) expect(page).not.toContain("small change");
});

test("the self-check shows the edit that makes a program build, and never one for a wrong answer", async () => {
  const cwd = course("feedback: edit");
  await succeed(cwd, "export", "students");
  const check = (student: string) =>
    execa(process.execPath, ["reports/gridmark-check/grade.js", "check", `class/${student}`], {
      cwd,
      reject: false,
    });
  expect(await check("colon")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("+     if age < 12:"),
  });
  writeFiles(cwd, { "class/bound/fee.py": RIGHT.replace("<", ">") });
  for (const { stdout } of [await check("bound"), await grade(["check", "class/bound"], { cwd })]) {
    expect(stdout).toContain("did not pass");
    expect(stdout).not.toContain("small change");
  }
});

test("a sheet accepts a repair, even in a run without --repair, and it never lowers a mark", async () => {
  const cwd = course("penalty: 3");
  writeFiles(cwd, {
    "class/right/fee.py": RIGHT,
    "marks.csv": "student,accept repair\ncolon,yes\nbound,yes\nright,yes\n",
  });
  const { colon, bound, right } = await marked(cwd, "--marks", "marks.csv");
  expect(colon).toMatchObject({
    score: 7,
    automaticScore: 0,
    needsReview: false,
    repair: { isAccepted: true },
  });
  expect(feedbackOf(cwd, colon!)[0]).toContain(
    "The grader found the change below, and marked the changed program, less 3 points",
  );
  expect(bound).toMatchObject({ score: 8, automaticScore: 8, staff: { repair: { penalty: 2 } } });
  expect(right!.reviewReasons).toEqual([expect.stringContaining("none to propose")]);
});

test("an instructor may have repairs of builds accepted, and a guess that then fails goes to a person", async () => {
  const cwd = course("penalty: 1, acceptAutomatically: true");
  const { colon, bound, guess } = await marked(cwd, "--repair");
  expect(colon).toMatchObject({ score: 9, needsReview: false });
  expect(bound).toMatchObject({ score: 8, repair: { isAccepted: false } });
  expect(guess).toMatchObject({ score: 5, reviewReasons: [expect.stringContaining("had to guess")] });
  writeFiles(cwd, { "marks.csv": "student,accept repair\ncolon,no\n" });
  expect((await marked(cwd, "--marks", "marks.csv")).colon).toMatchObject({ score: 0, needsReview: true });
});

test("refuses a penalty above the total", async () => {
  const { stderr, exitCode } = await grade(["class"], { cwd: course("penalty: 25") });
  expect([exitCode, stderr]).toEqual([
    2,
    expect.stringMatching(/assignment.yaml:1: The penalty is more than the total of 10/),
  ]);
});

test("on the page, one key accepts a repair and another searches for one", async (context) => {
  need(context, "Chromium", executablePath);
  const cwd = course("penalty: 1");
  await marked(cwd);
  const server = await startServer(cwd);
  const { keys, sees, errors } = await openPage(context, server.address);
  await sees(".filters", "Repair proposed 2");
  await keys("Enter");
  await sees(".actions", "Find a repair");
  await keys("q");
  await sees(".proposal", "With <= changed to < on line 2, this earns 10");
  await keys("n", "o");
  await sees(".proposal", /With : added on line 2.*Accepted, less 1 point/);
  await keys("o");
  await sees(".proposal", "Accept, less 1 point");
  await keys("o");
  await sees(".proposal", "Accepted");
  await server.stop("SIGTERM");
  expect(errors).toEqual([]);

  // The page's finding outlasts a run without --repair, and an accepted repair follows the assignment's penalty.
  writeFiles(cwd, policy("penalty: 2"));
  const { bound, colon } = await marked(cwd);
  expect([bound!.score, bound!.repair?.score, colon!.score]).toEqual([8, 10, 8]);
});
