import { expect, it } from "vitest";
import { grade } from "../helpers/cli.js";
import { folderWith } from "../helpers/files.js";

const cwd = folderWith({
  "cases/crossword/a.yaml": "- {name: fruit, words: [apple, plum, fig]}\n- {name: more fruit, words: [pear]}",
  "cases/wordsearch/a.yaml": "- {name: game, seed: 9999, words: [tax]}",
  "cases/half/model/half.py": "print(10 // int(input()))",
  "cases/half/a.yaml": "- {name: spare line, input: [2, 3]}\n- {name: zero, input: [0]}",
});
const preview = (...args: string[]) => grade(["preview", ...args], { cwd });

it("shows the reference's crossword for one case, or for all", async () => {
  const { stdout } = await preview("crossword", "fruit");
  expect(stdout).toContain("a p p l e");
  expect(stdout).toContain("fig: no matching letter");
  expect(stdout).not.toContain("pear");
  expect((await preview("crossword")).stdout.match(/^== /gm)).toHaveLength(2);
});

it("shows the reference's game", async () => {
  expect((await preview("wordsearch")).stdout).toContain("|<T>| |<A>| |<X>|");
});

it("shows input that the model never reads", async () => {
  expect((await preview("half", "spare")).stdout).toContain("‹2›\n5\n(never read: 3)");
});

it("points at a case on which the model fails", async () => {
  const { exitCode, stderr } = await preview("half", "zero");
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/a\.yaml:2: .*ZeroDivisionError/);
});

it("suggests the case that was meant", async () => {
  expect(await preview("crossword", "friut")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("Did you mean `fruit`?"),
  });
});
