import { textEvidence } from "../../core/evidence.js";
import type { Finding } from "../../core/finding.js";
import type { Program, TestOutcome } from "../../core/program.js";
import { withoutParameters } from "../../core/test-suite.js";
import { asCode } from "../../support/words.js";
import { endingFinding } from "../ending.js";
import { missingFunction } from "./missing-function.js";
import type { TestRun } from "./play-test.js";

/** A longer value is shown as evidence, and not inside the sentence. */
const LONGEST_QUOTE = 80;
const MOST_LINES = 20;
/** A JUnit assertion whose second argument is one call of a static method, with only literals as arguments. */
const JAVA_CALL =
  /^(?:\w+\.)?assertEquals\((?:-?[\w.]+|"[^"\\]*"),\s*([A-Z]\w*\.\w+\((?:-?\d[\w.]*(?![\w.])|"[^"\\]*"|'.'|true|false|[, ])*\))(?:,[^()]*)?\);?$/;

/** The framework's verdict on one test, as a finding. A test passes only if its framework says so. */
export function assessTest(
  name: string,
  { seen, model }: { seen: TestRun; model: TestRun | undefined },
  program: Pick<Program, "main" | "sources">,
): Finding | undefined {
  if (model?.test?.status !== "passed") throw new Error(`The model solution no longer passes "${name}".`);
  const { test, missing, doubt } = seen;
  const finding = missing
    ? missingFunction(missing)
    : (endingFinding(seen, program.sources) ??
      (test?.status === "passed" ? undefined : failedTest(name, test)));
  if (!finding) return undefined;
  const statement = test?.statement ? [textEvidence("The test's code", test.statement.text, MOST_LINES)] : [];
  const reproduce = test && !missing ? lineToPaste(test, program.main) : undefined;
  return {
    ...finding,
    input: name,
    evidence: [...statement, ...(finding.evidence ?? [])],
    ...(reproduce && { reproduce }),
    ...(doubt !== undefined && { unsure: true, message: `${finding.message} ${doubt}` }),
  };
}

function failedTest(name: string, test: TestOutcome | undefined): Finding {
  const finding = { code: "failed-test", topic: withoutParameters(name) };
  if (!test) return { ...finding, message: "The program ended before the test did." };
  const { status, message = "", expected, actual } = test;
  if (status === "skipped") {
    const reason = message === "" ? "" : ` The reason given is ${asCode(message, 200)}.`;
    return {
      ...finding,
      message: `The test was skipped for this program, so it did not pass.${reason}`,
      hint: "A test may skip itself when the part that it checks has not been written.",
    };
  }
  const report = message === "" ? [] : [textEvidence("What the test reported", message, MOST_LINES)];
  if (expected === undefined || actual === undefined) {
    return isShort(message)
      ? { ...finding, message: `The test failed with ${asCode(message, LONGEST_QUOTE)}.` }
      : { ...finding, message: "The test failed.", evidence: report };
  }
  if (isShort(expected) && isShort(actual)) {
    const [wanted, got] = [expected, actual].map((value) => asCode(value, LONGEST_QUOTE));
    return { ...finding, message: `The test expected ${wanted}, but got ${got}.`, evidence: report };
  }
  const values = [textEvidence("Expected", expected, MOST_LINES), textEvidence("Got", actual, MOST_LINES)];
  return { ...finding, message: "The test did not get what it expected.", evidence: [...values, ...report] };
}

function isShort(text: string): boolean {
  return text !== "" && text.length <= LONGEST_QUOTE && !text.includes("\n");
}

function lineToPaste({ expression, statement }: TestOutcome, main: string): Finding["reproduce"] {
  if (expression !== undefined) {
    const line = expression.startsWith("print(") ? expression : `print(repr(${expression}))`;
    return { line, where: `Paste this at the end of ${asCode(main, 200)}, and run it:` };
  }
  const call = JAVA_CALL.exec(statement?.text ?? "")?.[1];
  return call === undefined
    ? undefined
    : { line: `System.out.println(${call});`, where: "Paste this into a `main` method, and run it:" };
}
