import { basename, parse } from "node:path";
import { checkCaseNames } from "../../config/case-files.js";
import { listSources } from "../../config/model.js";
import { asSuite, expandSuites, type FoundSuite } from "../../config/test-suites.js";
import type { Assignment, Case } from "../../core/assignment.js";
import { getJudgeKind } from "../../judges/registry.js";
import { languageCalled } from "../../languages/registry.js";
import { sourceTextAt } from "../../languages/source.js";
import { openRunner, type Runner, type SandboxMode } from "../../runner/runner.js";
import type { WarmTools } from "../../runner/warm-tools.js";
import { InputError, type Problem } from "../../support/errors.js";
import { unique } from "../../support/lists.js";
import { cachedForModel } from "../model-cache.js";
import { createListingCase, discoverTests } from "./discover.js";
import { hasPrivateTests, splitHiddenTests } from "./public-tests.js";

/**
 * The assignment's language is not installed. That stops only its own assignments, and the runner reports it when
 * one is marked.
 */
class NoRuntime extends Error {}

/** Replaces each case that names a test file with a case for each of its tests, and keeps the hidden ones apart. */
export async function expandTestSuites(
  settings: Assignment,
  sandbox?: SandboxMode,
  tools?: WarmTools,
): Promise<Assignment> {
  const assignment = { ...settings, ...(await readModelNames(settings)) };
  let runner: Runner | undefined;
  const cached = <Value>(subject: Assignment, work: (runner: Runner) => Promise<Value>): Promise<Value> =>
    cachedForModel("tests", subject, async () => {
      runner ??= await openRunner({ sandbox, isTrusted: true, tools });
      await runner.requireRuntime(subject).catch(() => Promise.reject(new NoRuntime()));
      return work(runner);
    });
  try {
    const suites = new Map<Case, FoundSuite>();
    for (const each of assignment.cases) {
      const suite = asSuite(each, getJudgeKind(assignment));
      if (!suite) continue;
      const listing = createListingCase(each, suite.tests);
      const alone = { ...assignment, cases: [listing] };
      suites.set(each, {
        ...suite,
        found: await cached(alone, (open) => discoverTests(alone, listing, open)),
      });
    }
    const expanded = { ...assignment, cases: expandAndCheck(assignment, suites) };
    const warnings = partialCreditWarnings(assignment, suites);
    if (!(await hasPrivateTests(expanded))) return { ...expanded, warnings };
    const { publicTests, alsoHidden } = await cached(expanded, (open) => splitHiddenTests(expanded, open));
    return {
      ...expanded,
      cases: expanded.cases.map((each) =>
        alsoHidden.includes(each.name) ? { ...each, hidden: true } : each,
      ),
      publicTests,
      warnings: [...warnings, ...publicTests.problems.map((problem) => `${expanded.id}: ${problem}`)],
    };
  } catch (error) {
    if (error instanceof NoRuntime) return settings;
    throw error;
  } finally {
    await runner?.close();
  }
}

async function readModelNames({
  model,
  language,
}: Assignment): Promise<Pick<Assignment, "modelFiles" | "modelTypes">> {
  const sources = model === undefined ? [] : listSources(model);
  const modelFiles = sources.map((path) => basename(path));
  const { typesIn } = (await languageCalled(language).testSyntax?.()) ?? {};
  if (!typesIn || model === undefined) return { modelFiles };
  // A compact source file is a class that is named after the file.
  const modelTypes = sources.flatMap((path) => [parse(path).name, ...typesIn(sourceTextAt(path))]);
  return { modelFiles, modelTypes: unique(modelTypes) };
}

function expandAndCheck({ cases: declared }: Assignment, suites: ReadonlyMap<Case, FoundSuite>): Case[] {
  const problems: Problem[] = [];
  const cases = expandSuites(declared, suites, problems);
  checkCaseNames(cases, problems);
  if (cases.every(({ weight }) => weight === 0)) {
    const message =
      "Every test has weight 0, so no points can be earned. Give at least one a weight above 0.";
    problems.push({ file: cases[0]?.file, line: cases[0]?.line, message });
  }
  if (problems.length > 0) throw new InputError(problems);
  return cases;
}

function partialCreditWarnings({ id }: Assignment, suites: ReadonlyMap<Case, FoundSuite>): string[] {
  return [...suites.values()]
    .flatMap(({ found }) => found)
    .filter(({ credit }) => credit !== undefined)
    .map(
      ({ name, credit = 0 }) =>
        `${id}: the test "${name}" gives the model solution only ${Math.round(100 * credit)}% of its points. Students get what it gives them.`,
    );
}
