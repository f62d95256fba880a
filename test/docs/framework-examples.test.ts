import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import type { ResultsJson } from "../../harness/report/results-json.js";
import { packagePath } from "../../harness/support/package.js";
import { grade } from "../helpers/cli.js";
import { folderWith, writeFiles } from "../helpers/files.js";
import { needJunitJar, needPytest } from "../helpers/frameworks.js";

function copyOfExamples() {
  const cwd = folderWith();
  cpSync(packagePath("docs/example/frameworks"), cwd, { recursive: true });
  return cwd;
}

async function mark(cwd: string, id: string) {
  expect(await grade([`submissions/${id}`, "--assignment", id], { cwd })).toMatchObject({ exitCode: 0 });
  const { results } = JSON.parse(readFileSync(join(cwd, "reports/results.json"), "utf8")) as ResultsJson;
  const feedback = readFileSync(join(cwd, "reports", results[1]!.feedback.text), "utf8");
  return { scores: results.map(({ score }) => score), feedback };
}

it("marks, previews and verifies the pytest example", async (context) => {
  await needPytest(context);
  const cwd = copyOfExamples();
  const { scores, feedback } = await mark(cwd, "stats");
  expect(scores).toEqual([10, 7.5]);
  expect(feedback).toContain("print(repr(median([4, 1, 3, 2])))");
  expect((await grade(["preview", "stats", "odd"], { cwd })).stdout).toMatch(/weight 2[^]*passed/);
  expect(await grade(["verify", "stats"], { cwd })).toMatchObject({ exitCode: 0 });
});

it("marks the JUnit example, and packs it without a hidden test", async (context) => {
  const cwd = copyOfExamples();
  writeFiles(cwd, {
    "cases/counter/lib/junit.jar": needJunitJar(context),
    "cases/counter/cases.yaml":
      "- { name: unit, tests: CounterTest.java, overrides: [{ match: refuses*, hidden: true }] }",
  });
  const { scores, feedback } = await mark(cwd, "counter");
  expect(scores).toEqual([10, 7.5]);
  expect(feedback).toMatch(/expected `?5`?, but got `?3/);
  expect(await grade(["export", "students", "--assignment", "counter"], { cwd })).toMatchObject({
    exitCode: 0,
  });
  const packed = readFileSync(
    join(cwd, "reports/gridmark-check/assignments/counter/tests/CounterTest.java"),
    "utf8",
  );
  expect(packed).toContain("addsUp");
  expect(packed).not.toContain("add(-1)");
});
