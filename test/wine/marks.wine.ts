import { expect, test } from "vitest";
import { needJunitJar, needPytest } from "../helpers/frameworks.js";
import { JAVA_CASES, javaClass, PYTHON_CASES, pythonClass, UNITTEST_COURSE } from "./courses.js";
import { expectSame, type Files, filesOf } from "./systems.js";

/** The students who have full marks and need no review. Two systems that both mark nothing must not pass. */
async function rightOnBoth(files: Files): Promise<string[]> {
  const marks = await expectSame(files, (folder) => folder.marks(["class"]));
  expect(Object.values(marks).some(({ findings }) => findings.length > 0)).toBe(true);
  return Object.entries(marks)
    .flatMap(([id, { findings, needsReview }]) => (findings.length > 0 || needsReview ? [] : [id]))
    .sort();
}

test("the examples: dialogues, calls, expect, doctest, rules, eval, argv, files, supplied and a custom judge", async () => {
  const right = await rightOnBoth({
    ...filesOf("docs/example/cases", "cases"),
    ...filesOf("docs/example/submissions", "class"),
  });
  expect(right).toEqual(
    expect.arrayContaining(["guess", "initials", "power", "tank", "totals"].map((id) => `${id}/ada-quill`)),
  );
});

test("unittest, with a test that starts the program", async () => {
  expect(await rightOnBoth(UNITTEST_COURSE)).toEqual(["area/ada"]);
});

test("pytest from `pip install --user`, and JUnit", async (context) => {
  await needPytest(context);
  const jar = needJunitJar(context);
  const right = await rightOnBoth({
    ...filesOf("docs/example/frameworks/cases", "cases"),
    ...filesOf("docs/example/frameworks/submissions", "class"),
    "cases/counter/lib/junit.jar": jar,
  });
  expect(right).toEqual(["counter/ada-quill", "stats/ada-quill"]);
});

test("Python: line ends, letters, file names, crashes and limits", async () => {
  const right = await rightOnBoth({ ...PYTHON_CASES, ...(await pythonClass()) });
  expect(right).toEqual(
    expect.arrayContaining(
      ["ada", "ada-clashing", "ada-clears", "ada-csv", "ada-folder", "ada-refused", "Zoë 李"].map(
        (id) => `copy/${id}`,
      ),
    ),
  );
});

test("Java: line ends, letters, file names, crashes and limits", async () => {
  const right = await rightOnBoth({ ...JAVA_CASES, ...(await javaClass()) });
  expect(right).toEqual(["copy/ada", "copy/ada-odd-names"]);
});

test.for(["crossword", "wordsearch"])("a class of the bundled %s", async (id) => {
  const students = ["ada-example", "ben-sample"].map((name) =>
    filesOf(`submissions/${id}/${name}`, `class/${name}`),
  );
  const marks = await expectSame(Object.assign({}, ...students), (folder) => folder.marks(["class"]));
  expect(Object.values(marks).map(({ score }) => score > 0)).toEqual([true, true]);
});
