import { DEFAULT_OUT } from "../../report/paths.js";
import { type ResultsJson, resultsJson } from "../../report/results-json.js";
import { WarmTools } from "../../runner/warm-tools.js";
import { lockOutput } from "../../store/lock.js";
import { explainWriteError } from "../../store/write-error.js";
import { cloneAsJson } from "../../support/json.js";
import { markClass } from "./mark-class.js";
import type { GradeOptions } from "./options.js";
import { planRun } from "./plan.js";

export type { GradeOptions, Progress } from "./options.js";

/**
 * Marks a class and writes its reports. It resolves with the contents of `results.json`, whatever the marks.
 * It rejects with an InputError for bad input, which is checked before any program runs.
 */
export async function grade(options: GradeOptions): Promise<ResultsJson> {
  const tools = new WarmTools();
  try {
    return await gradeWith(tools, options);
  } finally {
    await tools.close();
  }
}

async function gradeWith(tools: WarmTools, options: GradeOptions): Promise<ResultsJson> {
  const out = options.out ?? DEFAULT_OUT;
  const plan = await planRun(options, out, tools);
  const unlock = await lockOutput(out);
  try {
    // Through JSON and back, so that it equals the file even in which keys it has.
    const all = resultsJson(await markClass(plan, out, options, tools));
    return { ...cloneAsJson({ ...all, results: [] }), results: all.results.map(cloneAsJson) };
  } catch (error) {
    throw explainWriteError(error, (error as NodeJS.ErrnoException | undefined)?.path ?? out);
  } finally {
    unlock();
  }
}
