import type { Program, Run } from "../../core/program.js";
import type { SuiteInput, TestInput } from "../../core/test-suite.js";

/** Characters of output that are kept: enough to show what a program was doing. */
const KEPT_OUTPUT = 2000;

export type TestRun = Pick<Run, "ending" | "output" | "test" | "tests" | "missing" | "doubt">;

export async function playTest(input: SuiteInput | TestInput, program: Program): Promise<TestRun> {
  const run = await ("test" in input
    ? program.test(input.tests, input.test)
    : program.listTests(input.tests));
  const { ending, test, tests, missing, doubt } = run;
  // A crash is shown at the student's own line. Only the model's listing of the tests keeps the test file's.
  const isTestFile = (file: string): boolean =>
    `/${file}`.includes("/tests/") && !program.sources.some(({ path }) => path === file);
  const trace = ending.trace?.filter(({ file }) => !("test" in input && isTestFile(file)));
  // The host has taken addresses and temporary paths out of the test's message.
  const detail = (ending.kind === "crash" && test?.message) || ending.detail;
  return {
    ending: { ...ending, detail, trace },
    output: run.output.slice(0, KEPT_OUTPUT),
    test,
    tests,
    missing,
    doubt,
  };
}

export function previewTest(input: SuiteInput | TestInput, { test }: TestRun): string {
  const name = "test" in input ? `${input.test} in ` : "";
  return `${name}tests/${input.tests}: ${test?.status ?? "not run"} with the model solution\n`;
}
