import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Action } from "../core/decision.js";
import type { StoredRun } from "../core/judged-work.js";
import type { Result } from "../core/result.js";
import { DecisionBook } from "../scoring/decision-book.js";
import { resultOf } from "../scoring/result.js";
import { markingOf, staffMarksOf } from "../scoring/staff-marks.js";
import type { RunRecord } from "../store/last-run.js";
import { readStoredRun, runPath } from "../store/stored-run.js";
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

/** In the order of the run's students. */
export function resultsOf({ assignment, students }: StoredRun, actions: readonly Action[]): Result[] {
  const marking = markingOf(assignment, new DecisionBook(assignment.id, actions));
  return students.map((student) => resultOf(student.work, assignment, staffMarksOf(student, marking)));
}

/** The assignment that `--assignment` names, of all that `out` has reports for, or else those of the last run. */
export function chosenAssignments(out: string, record: RunRecord, only: string | undefined): string[] {
  const ids = Object.keys(record.byAssignment);
  if (ids.length === 0) readResultsJson(join(out, RESULTS_PATH));
  const found =
    only === undefined ? record.assignments : ids.filter((id) => id.toLowerCase() === only.toLowerCase());
  if (found.length > 0) return found;
  throw new InputError(`No run into ${out} marked "${only}". It has ${ids.join(", ")}.`);
}

/** An assignment's marks, with these decisions applied. */
export function readMarked(
  out: string,
  record: RunRecord,
  id: string,
  actions: readonly Action[],
): MarkedAssignment {
  if (record.byAssignment[id]?.options) {
    const run = readStoredRun(out, id);
    return { id, outOf: run.assignment.total, results: resultsOf(run, actions) };
  }
  const kept = runPath(out, id, "version-1.json");
  const { assignments, results } = readResultsJson(existsSync(kept) ? kept : join(out, RESULTS_PATH));
  const outOf = assignments.find((each) => each.id === id)?.outOf ?? 0;
  return { id, outOf, results: results.filter((each) => each.assignment === id) };
}

/** All that there is of a folder of format version 1, or of one that was copied without its hidden files. */
function readResultsJson(file: string): ResultsJson {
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
