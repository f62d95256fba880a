import type { ClassResults } from "../mark/class-results.js";
import { renderGradesCsv } from "./grades-csv.js";
import { prepareFolder, writeReport } from "./output-folder.js";
import { feedbackPaths, GRADES_PATH, RESULTS_PATH } from "./paths.js";
import { renderResultsJson } from "./results-json.js";
import { renderText } from "./text/render.js";

/** Writes every report of a run. The caller holds `lockOutput(out)`. */
export async function writeReports(results: ClassResults, out: string): Promise<void> {
  const planned = results.marked.map(({ result }) => feedbackPaths(result).text);
  prepareFolder(out, [...planned, GRADES_PATH, RESULTS_PATH]);
  for (const { result } of results.marked) {
    const suite = results.suites.find(({ id }) => id === result.assignment)!;
    writeReport(out, feedbackPaths(result).text, renderText(result, suite));
  }
  writeReport(out, GRADES_PATH, renderGradesCsv(results));
  writeReport(out, RESULTS_PATH, renderResultsJson(results));
}
