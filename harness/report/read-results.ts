import { readFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf, InputError } from "../support/errors.js";
import { RESULTS_PATH } from "./paths.js";
import type { ResultsJson } from "./results-json.js";

/** The results of the last run into `out`. */
export function readResults(out: string): ResultsJson {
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

/** The assignment that `--assignment` names, or all of them. */
export function assignmentsOf(
  { assignments }: ResultsJson,
  id: string | undefined,
): ResultsJson["assignments"] {
  const chosen = assignments.filter((each) => id === undefined || each.id.toLowerCase() === id.toLowerCase());
  if (chosen.length > 0) return chosen;
  const ids = assignments.map((each) => each.id).join(", ");
  throw new InputError(`The last run did not mark "${id}". It marked ${ids}.`);
}
