import type { ClassResults } from "../../core/class-results.js";
import { withdrawUploads } from "../../report/lms/uploads.js";
import { DEFAULT_OUT } from "../../report/paths.js";
import { type ResultsJson, resultsJson } from "../../report/results-json.js";
import { writeReports } from "../../report/write.js";
import { findSimilar } from "../../similarity/similarity.js";
import { type KeptScore, readRecord, readScores, writeRecord } from "../../store/last-run.js";
import { lockOutput } from "../../store/lock.js";
import { explainWriteError } from "../../store/write-error.js";
import { digest } from "../../support/digest.js";
import { messageOf } from "../../support/errors.js";
import { plural } from "../../support/words.js";
import { basisFinder } from "./basis.js";
import { cacheFolderOf, judgeAll } from "./judge-all.js";
import type { GradeOptions } from "./options.js";
import { type Plan, planRun } from "./plan.js";
import { resultOf } from "./result.js";
import { planWarnings } from "./warnings.js";

export type { GradeOptions, Progress } from "./options.js";

/**
 * Marks a class and writes its reports. It resolves with the contents of `results.json`, whatever the marks.
 * It rejects with an InputError for bad input, which is checked before any program runs.
 */
export async function grade(options: GradeOptions): Promise<ResultsJson> {
  const out = options.out ?? DEFAULT_OUT;
  const plan = await planRun(options, out);
  const unlock = await lockOutput(out);
  try {
    // Through JSON and back, so that it equals the file even in which keys it has.
    const asRead = <T>(value: T): T => JSON.parse(JSON.stringify(value)) as T;
    const all = resultsJson(await carryOut(plan, out, options));
    return { ...asRead({ ...all, results: [] }), results: all.results.map(asRead) };
  } catch (error) {
    throw explainWriteError(error, (error as NodeJS.ErrnoException | undefined)?.path ?? out);
  } finally {
    unlock();
  }
}

async function carryOut(plan: Plan, out: string, options: GradeOptions): Promise<ClassResults> {
  const warnings: string[] = [];
  const onWarning = (message: string): void => {
    warnings.push(message);
    options.onWarning?.(message);
  };
  const last = readRecord(out);
  [...plan.warnings, ...planWarnings(plan, last)].forEach(onWarning);

  const selected = plan.tasks.filter((task) => task.selected);
  const earlier = selected.length < plan.tasks.length ? readScores(out) : undefined;
  const fresh = await judgeAll(selected, out, { ...options, onWarning });

  const basisOf = await basisFinder(plan.assignments);
  const seen = { before: last.firstSeen, now: { ...last.firstSeen } };
  const scores: KeptScore[] = [];
  const marked: ClassResults["marked"] = [];
  const unmarked = [...plan.unmarked];
  for (const task of plan.tasks) {
    const [basis, score] = [basisOf(task), fresh.get(task)];
    const kept = score ? { key: task.key, basis, score } : earlier?.get(task.key);
    if (kept) {
      scores.push(kept);
      const result = resultOf(task, { score: kept.score, isCurrent: kept.basis === basis }, seen);
      marked.push({ result, submission: task.submission });
    } else {
      unmarked.push({ path: task.handIn.where, reason: "It has not been marked yet: --only left it out." });
    }
  }
  const skipped = plan.tasks.length - marked.length;
  if (skipped > 0) {
    onWarning(`These reports are incomplete: --only left ${plural(skipped, "submission")} without a mark.`);
  }

  const groups = plan.assignments
    .map((assignment) => ({
      assignment,
      submissions: marked.map((each) => each.submission).filter((each) => each.assignment === assignment.id),
    }))
    .filter((group) => group.submissions.length > 0);
  // It changes no mark, so its failure must not cost the class its reports.
  const similar = await findSimilar(groups, { cacheFolder: cacheFolderOf(out, options) }).catch((error) => {
    onWarning(`Submissions could not be compared for copying: ${messageOf(error)}`);
    return [];
  });
  const assignments = groups.map((group) => group.assignment);
  const absent = plan.absent.filter(({ assignment }) => assignments.some(({ id }) => id === assignment));
  const outcome = digest(...marked.map(({ result }) => result), absent, plan.excused);
  if (outcome !== last.outcome && withdrawUploads(out)) {
    onWarning("Results have changed since `grade export`, so its files were removed. Export again.");
  }
  const results = { assignments, marked, unmarked, absent, similar, warnings };
  await writeReports(results, out);
  writeRecord(out, { ...plan.sources, skipped, excused: plan.excused, firstSeen: seen.now, outcome }, scores);
  return results;
}
