import { defaultCasesFolder, readAssignments } from "../config/load.js";
import { asSuite } from "../config/test-suites.js";
import type { Assignment } from "../core/assignment.js";
import { getJudgeKind } from "../judges/registry.js";
import type { WarmTools } from "../runner/warm-tools.js";
import { judgeInfo } from "../runner/worker/remote-judge.js";
import { ThreadPool } from "../runner/worker/thread-pool.js";
import type { SandboxMode } from "../sandbox/sandbox.js";

/** The assignments as their YAML describes them. Nothing is run, so a test file is not yet a case for each test. */
export function readSettings(casesFolder = defaultCasesFolder()): Promise<Assignment[]> {
  return readAssignments(casesFolder, undefined, () => Promise.resolve({ titles: {} }));
}

/** Throws one InputError that lists every mistake in every file. A custom judge's code runs only in a worker. */
export async function loadAssignments(
  casesFolder = defaultCasesFolder(),
  only?: string,
  sandbox?: SandboxMode,
  tools?: WarmTools,
): Promise<Assignment[]> {
  const pool = new ThreadPool();
  try {
    const assignments = await readAssignments(casesFolder, only, (assignment) => judgeInfo(pool, assignment));
    const loaded: Assignment[] = [];
    for (const assignment of assignments)
      loaded.push(await findUnnamedHiddenInputs(await expandTestFiles(assignment, sandbox, tools), sandbox));
    return loaded;
  } finally {
    pool.close();
  }
}

async function findUnnamedHiddenInputs(
  assignment: Assignment,
  sandbox: SandboxMode | undefined,
): Promise<Assignment> {
  const { model, resources, cases } = assignment;
  if (model === undefined || resources.supplied.length === 0 || !cases.some(({ hidden }) => hidden))
    return assignment;
  const { withUnnamedInputs } = await import("./unnamed-inputs.js");
  return withUnnamedInputs(assignment, sandbox);
}

/** The code that finds tests is loaded only for an assignment that has a test file. */
async function expandTestFiles(
  assignment: Assignment,
  sandbox: SandboxMode | undefined,
  tools: WarmTools | undefined,
): Promise<Assignment> {
  const kind = getJudgeKind(assignment);
  if (!assignment.cases.some((each) => asSuite(each, kind))) return assignment;
  const { expandTestSuites } = await import("./suites/expand.js");
  return expandTestSuites(assignment, sandbox, tools);
}
