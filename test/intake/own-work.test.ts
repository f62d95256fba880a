import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readWork } from "../../harness/intake/own-work.js";
import { assignments } from "../helpers/course.js";
import { folderWith } from "../helpers/files.js";
import { zipOf } from "../helpers/zips.js";

async function found(path: string, assignment?: string) {
  const work = await readWork(path, assignments, assignment);
  return Object.fromEntries(work.map((each) => [each.assignment, each.files.map((file) => file.path)]));
}

test("ignores the pack, packages, litter and an old zip", async () => {
  const folder = folderWith({
    "a2.py": "",
    "a2.zip": "stale",
    "._a2.py": "",
    "pack/gridmark-pack.json": "{}",
    "pack/host.py": "",
    "node_modules/x/y.py": "",
  });
  expect(await found(folder)).toEqual({ crossword: ["a2.py"] });
});

test("finds both assignments in one folder", async () => {
  const folder = folderWith({ "a2.py": "", "output.txt": "", "src/WordSearchTest.java": "", "slc.pdf": "" });
  expect(await found(folder)).toEqual({
    crossword: ["a2.py", "output.txt"],
    wordsearch: ["slc.pdf", "src/WordSearchTest.java"],
  });
});

test("one named file brings what goes with it", async () => {
  const names = ["mine.py", "a2.py", "output.txt", "WordSearch.java", "WordSearchTest.java"];
  const folder = folderWith(Object.fromEntries(names.map((name) => [name, ""])));
  expect(await found(join(folder, "mine.py"))).toEqual({ crossword: ["mine.py", "output.txt"] });
  expect(await found(join(folder, "WordSearch.java"))).toEqual({
    wordsearch: ["WordSearch.java", "WordSearchTest.java"],
  });
});

test("reads a zip inside a zip, with backslashes", async () => {
  const inner = await zipOf({ "work\\a2.py": "print(1)" });
  const folder = folderWith({ "mine.zip": await zipOf({ "inner.zip": inner }) });
  const [work] = await readWork(join(folder, "mine.zip"), assignments);
  expect(work!.files.map((file) => file.path)).toEqual(["inner.zip/work/a2.py"]);
  expect(Buffer.from(await work!.files[0]!.read()).toString()).toBe("print(1)");
});

test.skipIf(process.platform === "win32")("opens no link and no pipe", async () => {
  const folder = folderWith({ "a2.py": "" });
  symlinkSync(folderWith({ "secret.py": "" }), join(folder, "link"));
  execFileSync("mkfifo", [join(folder, "output.txt")]);
  expect(await found(folder)).toEqual({ crossword: ["a2.py"] });
});

test("says what is wrong with a zip, a path or a folder", async () => {
  const locked = await zipOf({ "a2.py": "x" }, { password: "secret" });
  const folder = folderWith({ "bad.zip": "PK", "locked.zip": locked, "a.rar": "Rar!", "none/x.md": "" });
  await expect(found(join(folder, "bad.zip"))).rejects.toThrow(/bad\.zip: It is damaged/);
  await expect(found(join(folder, "locked.zip"))).rejects.toThrow(/needs a password/);
  await expect(found(join(folder, "a.rar"))).rejects.toThrow(/is not a rar file/);
  await expect(found(join(folder, "gone"))).rejects.toThrow(/no such file/);
  await expect(found(join(folder, "none"))).rejects.toThrow(/no a2\.py or WordSearchTest\.java/);
  expect(await found(join(folder, "none"), "crossword")).toEqual({ crossword: ["x.md"] });
});
