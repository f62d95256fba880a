import type { ClassResults } from "../../core/class-results.js";
import type { JudgedWork, StoredRun } from "../../core/judged-work.js";
import { withdrawUploads } from "../../report/lms/uploads.js";
import { DEFAULT_OUT } from "../../report/paths.js";
import { type ResultsJson, resultsJson } from "../../report/results-json.js";
import { writeReports } from "../../report/write.js";
import { resultOf } from "../../scoring/result.js";
import { findSimilar } from "../../similarity/similarity.js";
import { readRecord, writeRecord } from "../../store/last-run.js";
import { lockOutput } from "../../store/lock.js";
import { writeStoredRuns } from "../../store/stored-run.js";
import { removeVersion1Scores } from "../../store/version-1-scores.js";
import { explainWriteError } from "../../store/write-error.js";
import { digest } from "../../support/digest.js";
import { messageOf } from "../../support/errors.js";
import { throughJson } from "../../support/json.js";
import { groupBy } from "../../support/lists.js";
import { plural } from "../../support/words.js";
import { classWarnings } from "./class-warnings.js";
import { cacheFolderOf, judgeAll } from "./judge-all.js";
import { judgedWork } from "./judged-work.js";
import { keptJudgements } from "./kept-judgements.js";
import type { GradeOptions } from "./options.js";
import { type Plan, planRun, type Task } from "./plan.js";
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
    const all = resultsJson(await markClass(plan, out, options));
    return { ...throughJson({ ...all, results: [] }), results: all.results.map(throughJson) };
  } catch (error) {
    throw explainWriteError(error, (error as NodeJS.ErrnoException | undefined)?.path ?? out);
  } finally {
    unlock();
  }
}

async function markClass(plan: Plan, out: string, options: GradeOptions): Promise<ClassResults> {
  const warnings: string[] = [];
  const onWarning = (message: string): void => {
    warnings.push(message);
    options.onWarning?.(message);
  };
  const last = readRecord(out);
  [...plan.warnings, ...planWarnings(plan, last)].forEach(onWarning);

  const selected = plan.tasks.filter((task) => task.selected);
  const kept = selected.length < plan.tasks.length ? keptJudgements(out, last, onWarning) : undefined;
  const fresh = await judgeAll(selected, out, { ...options, onWarning });

  const seen = { before: last.firstSeen, now: { ...last.firstSeen } };
  const students: (Task & { work: JudgedWork })[] = [];
  const unmarked = [...plan.unmarked];
  for (const task of plan.tasks) {
    const judgement = fresh.get(task);
    const judged = judgement ? { judgement, judgementKey: task.judgementKey } : kept?.get(task.key);
    if (judged) students.push({ ...task, work: judgedWork(task, judged, seen) });
    else
      unmarked.push({ path: task.handIn.where, reason: "It has not been marked yet: --only left it out." });
  }
  const skipped = plan.tasks.length - students.length;
  if (skipped > 0) {
    onWarning(`These reports are incomplete: --only left ${plural(skipped, "submission")} without a mark.`);
  }

  const classes = [...groupBy(students, ({ assignment }) => assignment)];
  for (const [assignment, own] of classes)
    classWarnings(
      assignment,
      own.map(({ work }) => work.judgement),
    ).forEach(onWarning);
  const groups = classes.map(([assignment, own]) => ({
    assignment,
    submissions: own.map(({ submission }) => submission),
  }));
  // It changes no mark, so its failure must not cost the class its reports.
  const similar = await findSimilar(groups, { cacheFolder: cacheFolderOf(out, options) }).catch((error) => {
    onWarning(`Submissions could not be compared for copying: ${messageOf(error)}`);
    return [];
  });
  const runs = classes.map(([assignment, own]): StoredRun => ({
    assignment,
    students: own.map(({ work, staff }) => ({ work, staff })),
    absent: plan.absent.filter((each) => each.assignment === assignment.id),
    similar: similar.filter((pair) => pair.assignment === assignment.id),
  }));

  const assignments = runs.map(({ assignment }) => assignment);
  const absent = runs.flatMap((run) => run.absent);
  const marked = students.map(({ work, assignment, staff, submission }) => ({
    result: resultOf(work, assignment, staff),
    submission,
  }));
  const outcome = digest(...marked.map(({ result }) => result), absent, plan.excused);
  if (outcome !== last.outcome && withdrawUploads(out)) {
    onWarning("Results have changed since `grade export`, so its files were removed. Export again.");
  }
  const results = { assignments, marked, unmarked, absent, similar, warnings };
  await writeReports(results, out);
  writeStoredRuns(out, runs);
  const ids = assignments.map(({ id }) => id);
  writeRecord(out, {
    ...plan.sources,
    skipped,
    excused: plan.excused,
    firstSeen: seen.now,
    outcome,
    assignments: ids,
  });
  removeVersion1Scores(out);
  return results;
}
