import type { Assignment } from "../../core/assignment.js";
import type { ClassResults } from "../../core/class-results.js";
import type { StoredRun, StoredStudent } from "../../core/judged-work.js";
import type { SimilarPair } from "../../core/similar-pair.js";
import type { Submission } from "../../core/submission.js";
import { publish } from "../../report/publish.js";
import type { WarmTools } from "../../runner/warm-tools.js";
import { findSimilar } from "../../similarity/similarity.js";
import { listUnstored, readRecord, type RunRecord, writeRecord } from "../../store/last-run.js";
import { migrateReports } from "../../store/migrations/version-1.js";
import { toListedFile, storeFiles } from "../../store/stored-files.js";
import { addLaterJudgements, writeStoredRun } from "../../store/stored-run.js";
import { errorMessage } from "../../support/errors.js";
import { plural } from "../../support/words.js";
import { listClassWarnings } from "./class-warnings.js";
import { checkDroppedStudents } from "./dropped-students.js";
import { chooseCacheFolder, judgeAll, type Judged } from "./judge-all.js";
import { toJudgedWork } from "./judged-work.js";
import { readKeptJudgements } from "./kept-judgements.js";
import type { GradeOptions } from "./options.js";
import type { Plan } from "./plan.js";
import { listPlanWarnings } from "./plan-warnings.js";
import { dropUnmarkedAssignments, startRecord } from "./run-record.js";
import { openLastResults, readSheetMarks } from "./sheet-marks.js";
import type { Planned, Task } from "./tasks.js";

/** What the steps of one run share. */
interface ClassRun {
  plan: Plan;
  out: string;
  options: GradeOptions;
  /** The record of earlier runs into `out`. */
  last: RunRecord;
  /** This run's record, which the steps add to. */
  record: RunRecord;
  warn: (message: string) => void;
}

type JudgedTask = Task & { stored: StoredStudent };

/** Judges the planned work, stores it, and writes the reports. The caller holds the lock on `out`. */
export async function markClass(
  plan: Plan,
  out: string,
  options: GradeOptions,
  tools: WarmTools,
): Promise<ClassResults> {
  const run = startRun(plan, out, options);
  const students = addSheetMarks(run, await judgeOrKeep(run, tools));

  const storedRuns: StoredRun[] = [];
  for (const planned of plan.assignments) {
    const own = students.filter(({ assignment }) => assignment === planned.assignment);
    if (own.length === 0) continue;
    const judgements = own.map(({ stored }) => stored.work.judgement);
    for (const warning of listClassWarnings(planned.assignment, judgements)) run.warn(warning);
    storedRuns.push(await storeAssignment(run, planned, own));
  }
  saveRun(run, storedRuns);

  // Staff may have gone on marking while the programs ran.
  plan.decisions.refresh();
  return publish({ out, record: run.record, decisions: plan.decisions }, storedRuns, options.onWarning);
}

/** Starts the record, and gives the warnings that are known before any program runs. */
function startRun(plan: Plan, out: string, options: GradeOptions): ClassRun {
  const last = readRecord(out);
  migrateReports(out, listUnstored(last));
  const dropped = checkDroppedStudents(plan, out, last, options.forget);
  const record = startRecord(plan, options, out, last);
  const warn = (message: string): void => {
    record.warnings.push(message);
    options.onWarning?.(message);
  };
  const warnings = [...plan.warnings, ...dropped, ...listPlanWarnings(plan, out, last, record.byAssignment)];
  for (const warning of warnings) warn(warning);
  return { plan, out, options, last, record, warn };
}

/** Judges the selected work. With `--only`, other work keeps its last judgement, if it has one. */
async function judgeOrKeep(
  { plan, out, options, last, record, warn }: ClassRun,
  tools: WarmTools,
): Promise<Map<Task, Judged>> {
  const selected = plan.tasks.filter((task) => task.selected);
  const isPartial = selected.length < plan.tasks.length;
  const kept = isPartial ? readKeptJudgements(out, last, record.assignments, warn) : undefined;
  const judged = await judgeAll(
    selected,
    out,
    { ...options, marking: plan.decisions.path, onWarning: warn },
    tools,
  );
  for (const task of plan.tasks) {
    const earlier = kept?.get(task.key);
    if (earlier && !task.selected) judged.set(task, earlier);
  }
  return judged;
}

/** Joins each judgement with its rows of the marks sheets. Work without a judgement is recorded as unmarked. */
function addSheetMarks(
  { plan, out, last, record, warn }: ClassRun,
  judgements: ReadonlyMap<Task, Judged>,
): JudgedTask[] {
  const lastResults = openLastResults(out, last, plan.decisions.actions());
  const students: JudgedTask[] = [];
  for (const task of plan.tasks) {
    const judged = judgements.get(task);
    const entry = record.byAssignment[task.assignment.id];
    if (judged) {
      const work = toJudgedWork(task, judged);
      students.push({ ...task, stored: { work, staff: readSheetMarks(task, work, record, lastResults) } });
    } else if (entry) {
      entry.skipped++;
      record.unmarked.push({
        path: task.handIn.where,
        reason: "It has not been marked yet: --only left it out.",
      });
    }
  }
  const skipped = plan.tasks.length - students.length;
  if (skipped > 0)
    warn(`These reports are incomplete: --only left ${plural(skipped, "submission")} without a mark.`);
  return students;
}

/** Stores the students' files, and those of past work that resembles them. It returns the assignment's run. */
async function storeAssignment(
  run: ClassRun,
  { assignment, dependsOn, people }: Planned,
  students: readonly JudgedTask[],
): Promise<StoredRun> {
  const { plan, out } = run;
  const earlier = plan.past.filter((each) => each.assignment === assignment.id);
  const submissions = [...students.map(({ submission }) => submission), ...earlier];
  const similar = await findSimilarOrWarn(run, assignment, submissions);
  const past = earlier.filter(({ student }) => similar.some((pair) => pair.students.includes(student)));
  const files = students.flatMap(({ handIn }) => handIn.attempts.flatMap(({ holds }) => holds.files));
  await storeFiles(out, assignment.id, [...files, ...past.flatMap((each) => each.files)]);
  return {
    assignment,
    verdicts: dependsOn.verdicts,
    students: students.map(({ stored }) => stored),
    absent: plan.absent.filter((each) => each.assignment === assignment.id),
    people,
    similar,
    past: past.map(({ student, name, files: theirs }) => ({
      student,
      name,
      files: theirs.map(toListedFile),
    })),
  };
}

/** Similarity changes no mark, so its failure must not cost the class its reports. */
async function findSimilarOrWarn(
  { out, options, warn }: ClassRun,
  assignment: Assignment,
  submissions: readonly Submission[],
): Promise<SimilarPair[]> {
  try {
    return await findSimilar([{ assignment, submissions }], { cacheFolder: chooseCacheFolder(out, options) });
  } catch (error) {
    warn(`Submissions could not be compared for copying: ${errorMessage(error)}`);
    return [];
  }
}

function saveRun({ out, record, last }: ClassRun, runs: readonly StoredRun[]): void {
  dropUnmarkedAssignments(runs, record, last);
  for (const run of runs) writeStoredRun(out, run);
  // What the marking page has found for the same work and cases still holds.
  for (const run of runs) addLaterJudgements(out, run);
  // Before the reports, so that a run which is cut short leaves a record that fits its stored runs.
  writeRecord(out, record);
}
