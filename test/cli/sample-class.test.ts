import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { ResultJson } from "../../harness/report/results-json.js";
import { packagePath } from "../../harness/support/package.js";
import { grade } from "../helpers/cli.js";
import { resultsIn, sample, shortCases } from "../helpers/course.js";
import { folderWith } from "../helpers/files.js";
import { withOnly } from "../helpers/machine.js";
import { treeOf, under } from "../helpers/trees.js";

const SAMPLES = packagePath("submissions");
const ada = (id: string) => under(`class/${id}/ada`, treeOf(join(SAMPLES, id, "ada-example")));
const smallClass = { ...shortCases(), ...ada("crossword"), ...ada("wordsearch") };
const codesOf = ({ findings }: ResultJson) => [...new Set(findings.map(({ code }) => code))].sort();
const byId = (out: string) =>
  Object.fromEntries(
    resultsIn(out).results.map((result) => [`${result.assignment}/${result.student}`, result]),
  );

test("each sample gets the codes that its README lists, twice alike, and the folder is untouched", async () => {
  const state = () => [
    treeOf(SAMPLES),
    readdirSync(SAMPLES, { recursive: true, encoding: "utf8" }).map(
      (path) => statSync(join(SAMPLES, path)).mtimeMs,
    ),
  ];
  const before = state();
  const [first, second] = [folderWith(), folderWith()];
  for (const out of [first, second]) expect((await grade(["submissions/", "--out", out])).exitCode).toBe(0);
  expect(state()).toEqual(before);

  const results = byId(first);
  const rows = [
    ...sample("README.md")
      .toString()
      .matchAll(/^\| `(\S+)` +\|(.*?)\|(.*)/gm),
  ];
  expect(new Set(rows.map(([, id]) => id))).toEqual(new Set(Object.keys(results)));
  for (const [, id, deserves, habits] of rows) {
    const codes = codesOf(results[id!]!).filter(
      (code) => code !== "wrong-marks" || !habits!.includes("wrong marks"),
    );
    expect(codes, id).toEqual((deserves!.match(/(?<=`)[\w-]+(?=`)/g) ?? []).toSorted());
  }
  const verdicts = (out: string) =>
    Object.entries(byId(out)).map(([id, each]) => [id, each.score, codesOf(each)]);
  expect(verdicts(second)).toEqual(verdicts(first));
});

test("a program that hangs, floods or crashes costs no other its mark", async () => {
  const troubles = {
    timeout: ["while True: pass", "while (true) { }"],
    "output-limit": ["while True: print('x' * 999)", 'while (true) System.out.println("x".repeat(999));'],
    crash: ["import os; os.kill(os.getpid(), 9)", "Runtime.getRuntime().halt(7);"],
  };
  const programs = Object.entries(troubles).flatMap(([code, [python, java]]) => [
    [`class/crossword/a-${code}/a2.py`, `def crossword(L):\n    ${python}\n`],
    [
      `class/wordsearch/a-${code}/WordSearchTest.java`,
      `public class WordSearchTest { public static void main(String[] args) { ${java} } }`,
    ],
  ]);
  const files = Object.entries(smallClass).map(([path, text]) => [
    path,
    text.replace("cpuSeconds: 2", "cpuSeconds: 0.5"),
  ]);
  const cwd = folderWith(Object.fromEntries([...files, ...programs]));
  expect((await grade(["class"], { cwd })).exitCode).toBe(0);
  const results = byId(join(cwd, "reports"));
  expect([results["crossword/ada"]!.score, results["wordsearch/ada"]!.score]).toEqual([10, 55]);
  for (const id of ["crossword", "wordsearch"])
    for (const code of Object.keys(troubles))
      expect(codesOf(results[`${id}/a-${code}`]!), id).toContain(code);
});

test.each([
  { has: "python3", install: /JDK.*Install/, marked: "crossword", waiting: "wordsearch" },
  { has: "javac", install: /Python.*Install/, marked: "wordsearch", waiting: "crossword" },
] as const)(
  "with only $has, it says what to install and marks $marked",
  async ({ has, install, marked, waiting }) => {
    const cwd = folderWith(smallClass);
    const { exitCode, stdout, stderr } = await grade(["class"], { cwd, env: await withOnly(has, "bwrap") });
    expect(exitCode).toBe(0);
    expect(stdout + stderr).toMatch(install);
    const results = byId(join(cwd, "reports"));
    expect(results[`${marked}/ada`]).toMatchObject({ findings: [], cases: [{ passed: true }] });
    const { score, pending, outOf } = results[`${waiting}/ada`]!;
    expect([score, pending]).toEqual([0, outOf]);
  },
);

test("a mistake in YAML exits 2 before anything runs", async () => {
  const cwd = folderWith({
    ...smallClass,
    "cases/wordsearch/two.yaml": "cases:\n  - { name: slip, sead: 1 }",
  });
  const { exitCode, stderr } = await grade(["class"], { cwd, env: { GRIDMARK_STATS: "stats.json" } });
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/two\.yaml:2: .*seed/);
  expect(treeOf(cwd)["stats.json"] ?? '"runs":0').toContain('"runs":0');
  expect(existsSync(join(cwd, "reports"))).toBe(false);
});
