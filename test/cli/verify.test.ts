import { expect, test } from "vitest";
import { packagePath } from "../../harness/support/package.js";
import { grade } from "../helpers/cli.js";
import { shortCases } from "../helpers/course.js";
import { folderWith } from "../helpers/files.js";
import { treeOf, under } from "../helpers/trees.js";

const NO_NICKEL = 'patch: [{ replace: "(25, 10, 5, 1)", with: "(25, 10, 1)" }]';

/** Verifies the worked example against these known programs. */
function verify(...programs: string[]) {
  const known = `programs:\n${programs.map((program) => `  - { ${program} }\n`).join("")}`;
  const files = { ...treeOf(packagePath("docs/example/cases/change")), "verify/known.yaml": known };
  return grade(["verify"], { cwd: folderWith(under("cases/change", files)) });
}

test.each(["crossword", "wordsearch"])("%s passes, with at least 15 known-wrong programs", async (id) => {
  const { exitCode, stdout } = await grade(["verify", id]);
  expect(exitCode, stdout).toBe(0);
  expect(Number(/(\d+) known-right/.exec(stdout)?.[1])).toBeGreaterThan(0);
  expect(Number(/(\d+) known-wrong/.exec(stdout)?.[1])).toBeGreaterThanOrEqual(15);
});

test("an assignment cut down to one trivial case exits 1 and names the survivors", async () => {
  const trivial = "cases:\n  - { name: trivial, words: [pencil] }";
  const cwd = folderWith({ ...shortCases(), "cases/crossword/one.yaml": trivial });
  const { exitCode, stdout } = await grade(["verify", "crossword"], { cwd });
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/FAIL only alternates survives/);
  expect(stdout).toMatch(/FAIL only goes down survives/);
});

test("a right program that is marked down is named", async () => {
  const { exitCode, stdout } = await verify("name: the model", `name: filed as right, ${NO_NICKEL}`);
  expect(exitCode).toBe(1);
  expect(stdout.match(/FAIL.*/g)).toEqual([expect.stringContaining("filed as right is right, but got")]);
});

test("cases that catch nothing are listed, and fail nothing", async () => {
  const { exitCode, stdout } = await verify(`name: no nickel, finding: wrong-output, ${NO_NICKEL}`);
  expect(exitCode).toBe(0);
  const idle = /catch nothing: (.*)/.exec(stdout)?.[1]?.split("; ");
  expect(idle).toContain("stops at once");
  expect(idle).not.toContain("every coin");
});

test("a score band is enforced", async () => {
  const banded = (name: string, most: number) =>
    `name: ${name}, finding: wrong-output, atMost: { dialogue: ${most} }, ${NO_NICKEL}`;
  const { exitCode, stdout } = await verify(banded("within", 0.9), banded("above", 0.1));
  expect(exitCode).toBe(1);
  expect(stdout.match(/FAIL.*/g)).toEqual([expect.stringMatching(/above earns .* at most 10%/)]);
});
