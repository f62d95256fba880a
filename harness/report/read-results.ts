import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Result } from "../core/result.js";
import { resultOf } from "../scoring/result.js";
import { readRecord } from "../store/last-run.js";
import { readStoredRun } from "../store/stored-run.js";
import { codeOf, InputError } from "../support/errors.js";
import { RESULTS_PATH } from "./paths.js";
import type { ResultsJson } from "./results-json.js";

/** A mark as exports and marks sheets need it. */
export type ResultSummary = Omit<Result, "findings" | "faults">;

export interface MarkedAssignment {
  id: string;
  outOf: number;
  results: ResultSummary[];
}

/** The marks of the last run into `out`: of the assignment that `--assignment` names, or of them all. */
export function readMarked(out: string, only: string | undefined): MarkedAssignment[] {
  const { assignments } = readRecord(out);
  if (!assignments) {
    const { assignments: marked, results } = readResultsJson(out);
    return chosen(marked, only).map(({ id, outOf }) => ({
      id,
      outOf,
      results: results.filter((each) => each.assignment === id),
    }));
  }
  return chosen(
    assignments.map((id) => ({ id })),
    only,
  ).map(({ id }) => {
    const { assignment, students } = readStoredRun(out, id);
    return {
      id,
      outOf: assignment.total,
      results: students.map(({ work, staff }) => resultOf(work, assignment, staff)),
    };
  });
}

/** All that there is of a folder of format version 1, or of one that was copied without its hidden files. */
function readResultsJson(out: string): ResultsJson {
  const file = join(out, RESULTS_PATH);
  let message = "This is not the results of a gridmark run, or it is damaged. Run `grade` again.";
  try {
    const results = JSON.parse(readFileSync(file, "utf8")) as Partial<ResultsJson>;
    if (results.generator === "gridmark" && results.formatVersion === 1) return results as ResultsJson;
  } catch (error) {
    if (codeOf(error) === "ENOENT") {
      message =
        "There are no results here. Run `grade` on the submissions first, or name their folder with --out.";
    }
  }
  throw new InputError({ file, message });
}

function chosen<Named extends { id: string }>(
  assignments: readonly Named[],
  only: string | undefined,
): Named[] {
  const found = assignments.filter(({ id }) => only === undefined || id.toLowerCase() === only.toLowerCase());
  if (found.length > 0) return found;
  throw new InputError(
    `The last run did not mark "${only}". It marked ${assignments.map(({ id }) => id).join(", ")}.`,
  );
}
