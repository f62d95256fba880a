import { defaultCasesFolder, readAssignments } from "../config/load.js";
import type { Assignment } from "../core/assignment.js";
import { judgeInfo } from "../runner/worker/remote-judge.js";
import { ThreadPool } from "../runner/worker/thread-pool.js";

/** Throws one InputError that lists every mistake in every file. A custom judge's code runs only in a worker. */
export async function loadAssignments(
  casesFolder = defaultCasesFolder(),
  only?: string,
): Promise<Assignment[]> {
  const pool = new ThreadPool();
  try {
    return await readAssignments(casesFolder, only, (assignment) => judgeInfo(pool, assignment));
  } finally {
    pool.close();
  }
}
