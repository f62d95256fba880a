import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import type { Assignment } from "../../harness/core/assignment.js";
import type { TextFile } from "../../harness/core/program.js";
import { findSimilar } from "../../harness/similarity/similarity.js";
import { range } from "../../harness/support/lists.js";
import { packagePath } from "../../harness/support/package.js";
import { folderWith } from "../helpers/files.js";
import { sampleSources, STUDENTS } from "../helpers/samples.js";

const resources: Assignment["resources"] = { supplied: [], tests: [], lib: [] };
const PYTHON = { resources, id: "crossword", language: "python", main: "a2.py" } as Assignment;
const JAVA = { resources, id: "wordsearch", language: "java", main: "WordSearchTest" } as Assignment;

function compare(assignment: Assignment, work: Record<string, TextFile[]>, cacheFolder?: string) {
  const submissions = Object.entries(work).map(([student, files]) => ({
    assignment: assignment.id,
    student,
    name: student,
    files: files.map(({ path, text }) => ({ path, size: text.length, read: async () => Buffer.from(text) })),
  }));
  return findSimilar([{ assignment, submissions }], { cacheFolder });
}

const sampleClass = ({ id }: Assignment) =>
  Object.fromEntries(STUDENTS.map((name) => [name, sampleSources(id, name)]));
const script = (text: string) => [{ path: "a2.py", text }];
const textOf = (student: string) => sampleSources("crossword", student)[0]!.text;
const ada = textOf("ada-example");

/** Other names, other comments, and the functions in reverse order. */
const disguised = ada
  .split(/\n(?=def |if __name__)/)
  .reverse()
  .join("\n# all my own work\n")
  .replace(/""".*"""/g, "# a new comment")
  .replace(/\b(letters|word|cells|step|row|col|excuse)\b/g, "my_$1");

/** A function whose shape differs with the number. */
const ownCode = (n: number) =>
  `\ndef own(v):\n${range(6)
    .map(
      (line) =>
        `    v = v ${range(9)
          .map(
            (k) =>
              ["+ v", "* 2", "- f(v)", "// v[0]", "% -v"][
                Math.floor(Math.abs(Math.sin(n * 97 + line * 13 + k + 1)) * 1e6) % 5
              ],
          )
          .join(" ")}\n`,
    )
    .join("")}`;

test.each([PYTHON, JAVA])("programs written apart are not listed: $id", async (assignment) => {
  expect(await compare(assignment, sampleClass(assignment))).toEqual([]);
  const [one, two] = Object.values(sampleClass(assignment));
  expect(await compare(assignment, { one: one!, two: two! })).toEqual([]);
});

test("renaming, reordering and new comments hide nothing, and the passages line up", async () => {
  const pairs = await compare(PYTHON, { ...sampleClass(PYTHON), copier: script(disguised) });
  expect(pairs).toMatchObject([{ assignment: "crossword", students: ["ada-example", "copier"] }]);
  expect(pairs[0]!.score).toBeGreaterThan(0.9);
  const lineOf = (text: string) => text.split("\n").findIndex((line) => line.includes("before = ")) + 1;
  const [left, right] = pairs[0]!.matches.find(
    ([span]) => span.from <= lineOf(ada) && lineOf(ada) <= span.to,
  )!;
  expect(lineOf(disguised) - right.from).toBe(lineOf(ada) - left.from);
});

test("a Java copy is found under other names, braces and folders, beside a second copy of its own tree", async () => {
  const copy = sampleSources("wordsearch", "ada-example").map(({ path, text }) => ({
    path: `src/${path}`,
    text: text
      .replace(/\b(trail|cell|puzzle)\b/g, "$1Two")
      .replaceAll(") {", ")\n{")
      .replaceAll("private ", ""),
  }));
  const backup = copy.map(({ path, text }) => ({ path: `old/${path}`, text: `${text}// old\n` }));
  const pairs = await compare(JAVA, { ...sampleClass(JAVA), copier: [...copy, ...backup] });
  expect(pairs).toMatchObject([{ students: ["ada-example", "copier"], score: 1 }]);
});

test.each([2, 3])("a class of %i that all copied is listed", async (size) => {
  const pairs = await compare(
    PYTHON,
    Object.fromEntries(range(size).map((n) => [n, script(ada + ownCode(n))])),
  );
  expect(pairs.filter(({ score }) => score > 0.6)).toHaveLength(size === 2 ? 1 : 3);
});

test("every pair of a ring is listed, though each copier added code", async () => {
  const ring = Object.fromEntries(range(4).map((n) => [`ring-${n}`, script(disguised + ownCode(n))]));
  const pairs = await compare(PYTHON, { ...sampleClass(PYTHON), ...ring });
  expect(pairs.filter(({ score }) => score > 0.5)).toHaveLength(10);
});

test("starter code counts for little, and a copy of what was added to it stands out", async () => {
  const work = Object.fromEntries(range(12).map((n) => [`student-${n}`, script(ada + ownCode(n))]));
  const pairs = await compare(PYTHON, { ...work, copier: script(`${disguised}${ownCode(3)}\nprint(1)\n`) });
  expect(pairs.map(({ students }) => students)).toEqual([["copier", "student-3"]]);
});

test("a large ring of exact copies names each member, and the list stops at 50", async () => {
  const classWith = (copies: number) =>
    Object.fromEntries(range(130).map((n) => [n, script(n < copies ? ada : ownCode(n))]));
  const pairs = await compare(PYTHON, classWith(30));
  expect(new Set(pairs.filter(({ score }) => score === 1).flatMap(({ students }) => students)).size).toBe(30);
  expect(await compare(PYTHON, classWith(60))).toHaveLength(50);
});

test("empty, tiny and huge submissions are no match and no trouble", async () => {
  const tiny = script("def crossword(L):\n    print(L)\n");
  const huge = script(ownCode(1).repeat(3000));
  expect(await compare(PYTHON, { a: [], b: [], c: tiny, d: tiny, huge, ada: script(ada) })).toEqual([]);
});

test("the cache is reused, follows a resubmission, and is mended when damaged", async () => {
  const cache = folderWith();
  const work = { ...sampleClass(PYTHON), copier: script(disguised) };
  const entries = () => readdirSync(join(cache, "similarity")).map((name) => join(cache, "similarity", name));
  const first = await compare(PYTHON, work, cache);
  const inodes = entries().map((path) => statSync(path).ino);
  expect(await compare(PYTHON, work, cache)).toEqual(first);
  expect(entries().map((path) => statSync(path).ino)).toEqual(inodes);

  for (const path of entries()) writeFileSync(path, readFileSync(path, "utf8").replace(/\n.*/s, "\n[]"));
  expect(await compare(PYTHON, work, cache)).toEqual(first);
  const resubmitted = await compare(PYTHON, { ...work, copier: script(textOf("ben-sample")) }, cache);
  expect(resubmitted.map(({ students }) => students)).toEqual([["ben-sample", "copier"]]);
});

test("a bundle of the style checks leaves dolos out", async () => {
  const { metafile } = await build({
    entryPoints: ["python/style", "java/style", "python/name-comment"].map((name) =>
      packagePath(`harness/languages/${name}.ts`),
    ),
    outdir: folderWith(),
    bundle: true,
    platform: "node",
    format: "esm",
    metafile: true,
  });
  expect(Object.keys(metafile.inputs).filter((path) => path.includes("dolos"))).toEqual([]);
});

test("supplied code makes no pair, whether it is edited or renamed", async () => {
  const given = {
    ...PYTHON,
    folder: folderWith({ "supplied/board.py": ada }),
    resources: { ...resources, supplied: ["board.py"] },
  };
  for (const path of ["board.py", "board copy.py"]) {
    const work = {
      a: [
        { path: "a2.py", text: "print(1)" },
        { path, text: `${ada}\nprint(1)\n` },
      ],
      b: [
        { path: "a2.py", text: "x = 2" },
        { path, text: ada },
      ],
    };
    expect(await compare(PYTHON, work)).toHaveLength(1);
    expect(await compare(given, work)).toEqual([]);
  }
  const other = { ...given, folder: folderWith({ "supplied/board.py": "def blank():\n    return []\n" }) };
  expect(await compare(other, { a: script(ada), b: script(ada) })).toHaveLength(1);
});
