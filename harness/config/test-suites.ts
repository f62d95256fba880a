import { basename } from "node:path";
import type { Assignment, Case } from "../core/assignment.js";
import type { FoundTest } from "../core/program.js";
import { type SuiteInput, type TestInput, withoutParameters } from "../core/test-suite.js";
import type { AnyKind } from "../judges/kind.js";
import type { Problem } from "../support/errors.js";
import { fileName } from "../support/file-names.js";
import { nearest } from "../support/nearest.js";
import { quoted, suggest } from "../support/yaml/explain.js";
import type { TypedCase } from "./case-files.js";
import { sourcesOf } from "./model.js";

/** The test file that a case stands for, if its tests have yet to be found. */
export function suiteOf({ input }: Pick<TypedCase, "input">, kind: AnyKind): SuiteInput | undefined {
  return kind.runsTestFiles && input && "overrides" in input ? (input as SuiteInput) : undefined;
}

/** Stands for the cases that overrides will make, so that the rubric is settled and checked with them. */
export function overriddenCases(cases: readonly TypedCase[], kind: AnyKind): TypedCase[] {
  return cases.flatMap((each) =>
    (suiteOf(each, kind)?.overrides ?? []).map(({ criterion = each.criterion, weight = each.weight }) => ({
      ...each,
      criterion,
      weight,
    })),
  );
}

export function checkTestFiles(
  cases: readonly TypedCase[],
  kind: AnyKind,
  { resources, model }: Pick<Assignment, "resources" | "model">,
  problems: Problem[],
): void {
  const suites = cases.flatMap((each) => {
    const path = suiteOf(each, kind)?.tests;
    return path === undefined ? [] : [{ path, file: each.file, line: each.line }];
  });
  for (const { path, file, line } of suites.filter((each) => !resources.tests.includes(each.path))) {
    const remedy =
      resources.tests.length > 0
        ? suggest(path, resources.tests)
        : "Make that folder beside this file, and put the test file in it.";
    problems.push({ file, line, message: `There is no file ${quoted(path)} in tests/. ${remedy}` });
  }
  const [first] = suites;
  if (!first || model === undefined) return;
  // A copy of the solution among the tests would be tested in place of every student's own work.
  const own = sourcesOf(model).map((path) => basename(path));
  const isCopy = (path: string): boolean =>
    own.includes(fileName(path)) &&
    !fileName(path).startsWith("_") &&
    !suites.some((each) => each.path === path);
  for (const path of resources.tests.filter(isCopy)) {
    const message = `tests/${path} has the name of a file of the model solution, so the tests could use it instead of the student's. Remove one of the two.`;
    problems.push({ file: first.file, line: first.line, message });
  }
}

/** One case for each test. Where several overrides match a test, the later ones win. */
export function casesOfSuite(
  suiteCase: Case,
  { tests: path, overrides }: SuiteInput,
  found: readonly (FoundTest & { isSkipped: boolean })[],
  problems: Problem[],
): Case[] {
  const { file, line } = suiteCase;
  for (const { match } of overrides.filter((each) => !found.some(({ name }) => matches(each.match, name)))) {
    const names = found.flatMap(({ name }) => tailsOf(withoutParameters(name)));
    const meant = nearest(match.replaceAll("*", ""), names);
    const remedy = meant
      ? `Did you mean ${quoted(meant)}?`
      : `Its first test is ${quoted(found[0]?.name ?? "")}.`;
    problems.push({ file, line, message: `No test in ${path} matches ${quoted(match)}. ${remedy}` });
  }
  const counts = new Map<string, number>();
  return found.flatMap(({ id, name, isSkipped }): Case[] => {
    const plain = withoutParameters(name);
    const number = (counts.get(plain) ?? 0) + 1;
    counts.set(plain, number);
    let { weight, hidden, criterion } = suiteCase;
    for (const override of overrides.filter(({ match }) => matches(match, name)))
      ({ weight = weight, hidden = hidden, criterion = criterion } = override);
    // Students see the name of a hidden case.
    const shown = hidden && plain !== name ? `${plain} #${number}` : name;
    const input: TestInput = { tests: path, test: id };
    return isSkipped
      ? []
      : [{ name: `${suiteCase.name}: ${shown}`, weight, hidden, criterion, input, file, line }];
  });
}

/** A pattern may leave out the test's class, its parameters or both, or name only the class. */
function matches(pattern: string, name: string): boolean {
  const parts = pattern
    .split("*")
    .map((part) => part.replace(/[^\p{L}\p{N}_\s]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`));
  const expression = new RegExp(`^${parts.join(".*")}$`, "su");
  const plain = withoutParameters(name);
  const parameters = name.slice(plain.length);
  const forms = [...tailsOf(plain).flatMap((tail) => [tail, tail + parameters]), ...plain.split(".")];
  return forms.some((form) => expression.test(form));
}

/** `A.B.c` gives itself, `B.c` and `c`. */
function tailsOf(name: string): string[] {
  return name.split(".").map((_, index, parts) => parts.slice(index).join("."));
}
