import { expect, test } from "vitest";
import { grade } from "../helpers/cli.js";

test("crossword prints the grid, and why a word is skipped", async () => {
  const { exitCode, stdout } = await grade(["reference", "crossword", "apple,plate", "zzz"]);
  expect(exitCode).toBe(0);
  expect(stdout).toContain("zzz: no matching letter");
  const rows = stdout.match(/^\|.*/gm)!.map((row) => row.replace(/[| ]/g, ""));
  expect(rows).toHaveLength(20);
  expect(rows.filter(Boolean)).toEqual(["p", "l", "apple", "t", "e"]);
});

test.each([
  [[], "tax", "yoda", "|<T>| |<A>| |<X>| | Y |"],
  [["--generator", "sample"], "yoda", "tax", "|<Y>| |<O>| |<D>| | F |"],
])("wordsearch %j finds %s and not %s", async (flags, present, absent, marked) => {
  const input = `9999\n${present}\ny\n${absent}\nn\n`;
  const { exitCode, stdout } = await grade(["reference", "wordsearch", ...flags], { input });
  expect(exitCode).toBe(0);
  expect(stdout).toContain(`'${present}' was found`);
  expect(stdout).toContain(marked);
  expect(stdout).toMatch(new RegExp(`'${absent}' was not found[^]*Terminating`, "i"));
});

test("wordsearch ends quietly when its input does", async () => {
  expect(await grade(["reference", "wordsearch"], { input: "1\n" })).toMatchObject({
    exitCode: 0,
    stderr: "",
  });
});

test.each([
  [["crossword", "r2d2"], /letters a to z/],
  [["crossword"], /words/],
  [["wordsearch", "--generator", "dice"], /hint, sample/],
])("%j exits 2 and says why", async (args, reason) => {
  const { exitCode, stderr } = await grade(["reference", ...args]);
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(reason);
});
