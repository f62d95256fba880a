import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { packagePath } from "../harness/support/package.js";
import { resultsIn } from "./helpers/course.js";
import { fixture, folderWith, writeFiles } from "./helpers/files.js";
import { tarOf } from "./helpers/tars.js";

const NOT_SOURCE = [".git", ".mypy_cache", "dist", "node_modules", "reports"];

const cwd = folderWith();
const installed = join(cwd, "node_modules/gridmark");
const manifest = () => JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
const grade = (...args: string[]) => execa(join(installed, manifest().bin.grade), args, { cwd });

beforeAll(async () => {
  // Packing rebuilds dist, which other tests are running from.
  const copy = folderWith();
  for (const name of readdirSync(packagePath()).filter((each) => !NOT_SOURCE.includes(each)))
    cpSync(packagePath(name), join(copy, name), { recursive: true });
  symlinkSync(packagePath("node_modules"), join(copy, "node_modules"));
  await execa("npm", ["pack", "--pack-destination", cwd], { cwd: copy });
  const tarball = readdirSync(cwd)[0]!;
  mkdirSync(installed, { recursive: true });
  await execa("tar", ["-xzf", tarball, "-C", installed, "--strip-components=1"], { cwd });
  // Only what an install would bring.
  for (const name of Object.keys(manifest().dependencies)) {
    mkdirSync(dirname(join(cwd, "node_modules", name)), { recursive: true });
    symlinkSync(packagePath("node_modules", name), join(cwd, "node_modules", name));
  }
  for (const id of ["crossword", "wordsearch"])
    cpSync(packagePath("submissions", id, "ada-example"), join(cwd, "class", id, "ada"), { recursive: true });
});

test("the command marks both assignments with the bundled cases", async () => {
  await grade("class");
  expect(resultsIn(join(cwd, "reports")).results).toMatchObject([
    { assignment: "crossword", score: 10, findings: [] },
    { assignment: "wordsearch", score: 55, findings: [] },
  ]);
});

test("the command opens each kind of archive, and starts and reads a workbook", async () => {
  writeFiles(cwd, {
    "packed/ada.7z": fixture("archives/work.7z"),
    "packed/bo.rar": fixture("archives/work.rar"),
    "packed/cy.tar": tarOf([{ name: "a2.py" }]),
  });
  await grade("packed", "--out", "unpacked", "--only", "ada");
  expect((await grade("marks", "m.xlsx", "--out", "unpacked")).stdout).toContain("Started m.xlsx with 1 row");
  await grade("packed", "--out", "unpacked", "--marks", "m.xlsx");
  expect((await grade("marks", "m.xlsx", "--out", "unpacked")).stdout).toContain("Added 2 rows");
  const { results, unmarked } = resultsIn(join(cwd, "unpacked"));
  expect([results.map(({ student }) => student), unmarked]).toEqual([["ada", "bo", "cy"], []]);
});

test.each(["python", "java"])("`grade init` starts a %s assignment whose model runs", async (language) => {
  await grade("init", "fresh", "--language", language, "--cases", language);
  expect((await grade("preview", "fresh", "--cases", language)).stdout).toMatch(/^== /);
});

test("`grade` and the reference can be imported, and have their types", async () => {
  const input = `
    import { grade } from "gridmark";
    import { generateBoard } from "gridmark/reference";
    const { results } = await grade({ inputs: ["class/crossword"], out: "from-api" });
    console.log(results[0].score, generateBoard(9999)[0]);`;
  expect((await execa(process.execPath, ["--input-type=module"], { cwd, input })).stdout).toBe("10 MZNG");
  for (const entry of [".", "./reference"])
    expect(existsSync(join(installed, manifest().exports[entry].types)), entry).toBe(true);
});
