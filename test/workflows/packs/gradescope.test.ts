import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { packagePath } from "../../../harness/support/package.js";
import { grade } from "../../helpers/cli.js";
import { shortCases } from "../../helpers/course.js";
import { folderWith } from "../../helpers/files.js";
import { unzipInto } from "../../helpers/zips.js";

const DUE = "2026-10-05T23:59:00.000000-04:00";
const course = folderWith({
  ...shortCases(),
  "cases/crossword/one.yaml": `cases:
  - { name: alone, words: [pencil] }
  - { name: kept back, hidden: true, words: [journey, jam, yak] }`,
});

beforeAll(async () => {
  const { failed, stderr } = await grade(["export", "gradescope"], { cwd: course });
  if (failed) throw new Error(stderr);
});

async function layOut(id: string, createdAt = DUE) {
  const metadata = { created_at: createdAt, users: [{ id: 1, name: "Ada" }], assignment: { due_date: DUE } };
  const root = folderWith({ "submission_metadata.json": JSON.stringify(metadata) });
  await unzipInto(join(course, "reports", `${id}-autograder.zip`), join(root, "source"));
  // The copy keeps the zip's mode, so the script runs only if the zip made it executable.
  cpSync(join(root, "source/run_autograder"), join(root, "run_autograder"));
  return root;
}

async function autograde(id: string, student: string, createdAt?: string) {
  const root = await layOut(id, createdAt);
  cpSync(packagePath("submissions", id, student), join(root, "submission"), { recursive: true });
  await execa(join(root, "run_autograder"), { cwd: root });
  return JSON.parse(readFileSync(join(root, "results/results.json"), "utf8"));
}

test("right work gets full marks, and every field is shown as text", async () => {
  const passed = { status: "passed", score: 4.5, max_score: 4.5, output_format: "text" };
  expect(await autograde("crossword", "ada-example")).toMatchObject({
    score: 10,
    output_format: "text",
    test_output_format: "text",
    test_name_format: "text",
    tests: [passed, passed],
  });
});

test("a word search passes too", async () => {
  expect(await autograde("wordsearch", "ada-example")).toMatchObject({
    score: 55,
    tests: [{ status: "passed" }],
  });
});

test("a failed hidden case costs its points and keeps its input", async () => {
  const results = await autograde("crossword", "ben-sample");
  expect(results).toMatchObject({
    score: 5.5,
    tests: [{ status: "passed" }, { name: "kept back", status: "failed", score: 0 }],
  });
  expect(JSON.stringify(results)).not.toMatch(/j *o *u *r *n *e|\bjam\b|\byak\b/i);
});

test.each([
  ["into its second day", "2026-10-07T00:30:00.000000-04:00", 8],
  ["past the cut-off", "2026-10-13T00:30:00.000000-04:00", 0],
])("work that is late %s", async (_, createdAt, score) => {
  expect(await autograde("crossword", "ada-example", createdAt)).toMatchObject({
    score,
    output: expect.stringMatching(/late/i),
  });
});

test.each(["crossword", "wordsearch"])("setup.sh for %s is valid bash", async (id) => {
  const { exitCode } = await execa("bash", ["-n", join(await layOut(id), "source/setup.sh")], {
    reject: false,
  });
  expect(exitCode).toBe(0);
});
