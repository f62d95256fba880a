import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { ASSIGNMENTS } from "../../bench/bases.js";
import { generateClass, type Student } from "../../bench/generate-class.js";
import { realPython } from "../../bench/plain-loop.js";
import { decodeText } from "../../harness/support/decode.js";
import { playWordSearch } from "../../reference/wordsearch/dialogue.js";
import { folderWith } from "../helpers/files.js";

const read = ({ folder }: Student, path: string) => decodeText(readFileSync(join(folder, path)));
const sourcesOf = (student: Student) =>
  student.sources.filter((path) => !path.endsWith("module-info.java")).map((path) => read(student, path));

test.each(ASSIGNMENTS)(
  "a %s class is repeatable, has the stated mix, and repeats no file",
  async (assignment) => {
    const students = await generateClass(folderWith(), assignment, 120);
    const sources = students.flatMap(sourcesOf);
    expect(new Set(sources).size).toBe(sources.length);
    expect(students.filter((student) => student.hasBug)).toHaveLength(40);
    expect(sources.filter((text) => text.includes("System.exit"))).toHaveLength(
      assignment === "wordsearch" ? 30 : 0,
    );
    expect((await generateClass(folderWith(), assignment, 120)).flatMap(sourcesOf)).toEqual(sources);
  },
);

test("a varied crossword prints what the original did", async () => {
  const python = await realPython();
  // The first nine come from the sample class unpatched.
  for (const student of await generateClass(folderWith(), "crossword", 9)) {
    const { stdout } = await execa(python, ["a2.py"], { cwd: student.folder, stripFinalNewline: false });
    expect(stdout).toBe(read(student, "output.txt"));
  }
});

test("a varied word search plays the reference's game", async () => {
  const [{ folder, sources }] = await generateClass(folderWith(), "wordsearch", 1);
  await execa("javac", sources, { cwd: folder });
  const { stdout } = await execa("java", ["WordSearchTest"], { cwd: folder, input: "9999\ntax\nn\n" });
  expect(stdout).toBe(
    playWordSearch(["9999", "tax", "n"])
      .replace(/(9999|^tax|^n)\n/gm, "")
      .trimEnd(),
  );
});
