import { join } from "node:path";
import { checkNames } from "../config/case-files.js";
import { casesOfSuite, suiteOf } from "../config/test-suites.js";
import type { Assignment, Case } from "../core/assignment.js";
import type { FoundTest, Run } from "../core/program.js";
import type { SuiteInput, TestInput } from "../core/test-suite.js";
import { kindOf } from "../judges/registry.js";
import { dependenciesOf } from "../runner/dependencies.js";
import { RunCache } from "../runner/run-cache.js";
import { openRunner, type Runner, type SandboxMode } from "../runner/runner.js";
import { userCache } from "../sandbox/staging.js";
import { digest } from "../support/digest.js";
import { InputError, type Problem } from "../support/errors.js";
import { shortened } from "../support/words.js";
import { quoted } from "../support/yaml/explain.js";

type Discovered = FoundTest & { isSkipped: boolean };

/** Replaces each case that names a test file with a case for each of its tests. */
export async function withTestsFound(assignment: Assignment, sandbox?: SandboxMode): Promise<Assignment> {
  const problems: Problem[] = [];
  const cases: Case[] = [];
  let runner: Runner | undefined;
  try {
    for (const each of assignment.cases) {
      const suite = suiteOf(each, kindOf(assignment));
      if (!suite) {
        cases.push(each);
        continue;
      }
      const listing = listingOf(each, suite.tests);
      const alone = { ...assignment, cases: [listing] };
      const cache = new RunCache(
        join(userCache(), "tests", digest(dependenciesOf(alone).verdicts, runtimeChoice())),
      );
      let found = cache.get<Discovered[]>("tests");
      if (!found) {
        runner ??= await openRunner({ sandbox });
        // A missing language stops only its own assignments, and the runner says so when one is marked.
        if (!(await hasRuntime(runner, alone))) return assignment;
        found = cache.set("tests", await discover(alone, listing, suite.tests, runner));
        saveIfPossible(cache);
      }
      cases.push(...casesOfSuite(each, suite, found, problems));
    }
  } finally {
    await runner?.close();
  }
  checkNames(cases, problems);
  if (cases.every(({ weight }) => weight === 0)) {
    const message =
      "Every test has weight 0, so no points can be earned. Give at least one a weight above 0.";
    problems.push({ file: cases[0]?.file, line: cases[0]?.line, message });
  }
  if (problems.length > 0) throw new InputError(problems);
  return { ...assignment, cases };
}

/** A case that the judge plays by listing the tests of a file. */
export function listingOf(from: Case, tests: string): Case {
  const input: SuiteInput = { tests, overrides: [] };
  return { ...from, name: `tests/${tests}`, hidden: false, input };
}

/** Lists the tests on the model solution, and runs each. Throws InputError if it fails any. */
export async function discover(
  assignment: Assignment,
  listing: Case,
  path: string,
  runner: Runner,
): Promise<Discovered[]> {
  const onModel = async (each: Case): Promise<Pick<Run, "test" | "tests">> =>
    (await runner.expectedOf(assignment, each)) as Pick<Run, "test" | "tests">;
  const { file, line } = listing;
  const problems: Problem[] = [];
  const found: Discovered[] = [];
  for (const { id, name } of (await onModel(listing)).tests ?? []) {
    const input: TestInput = { tests: path, test: id };
    try {
      const {
        status,
        message = "",
        expected,
        actual,
      } = (await onModel({ ...listing, name, input })).test ?? {};
      found.push({ id, name, isSkipped: status === "skipped" });
      if (status === "passed" || status === "skipped") continue;
      const said = expected === undefined ? message : `expected ${expected}, but got ${actual}`;
      const reason = shortened(said.replace(/\s+/g, " "), 200) || "the test did not pass";
      const text = `the model solution fails on "${name}" (${reason}). Correct the test or the model.`;
      problems.push({ file, line, message: text });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(...error.problems);
    }
  }
  if (problems.length > 0) throw new InputError(problems);
  if (found.some(({ isSkipped }) => !isSkipped)) return found;
  const message =
    found.length > 0
      ? `Every test in ${quoted(path)} is skipped for the model solution. Take out the marks that skip them.`
      : `${quoted(path)} holds no tests. Check that its own framework finds some in it.`;
  throw new InputError({ file, line, message });
}

/** A test may skip itself on some runtimes. These choose the runtime, and are much quicker to read than to follow. */
function runtimeChoice(): unknown {
  return Object.entries(process.env)
    .filter(([name]) => /^(PATH|GRIDMARK_(?!STATS).*|.*_HOME)$/i.test(name))
    .sort(([a], [b]) => a.localeCompare(b));
}

function hasRuntime(runner: Runner, assignment: Assignment): Promise<boolean> {
  return runner.requireRuntime(assignment).then(
    () => true,
    () => false,
  );
}

function saveIfPossible(cache: RunCache): void {
  try {
    cache.save();
  } catch {
    // Without a cache that can be written, the tests are found again next time.
  }
}
