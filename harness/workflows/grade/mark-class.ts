import type { Assignment } from "../../core/assignment.js";
import type { ClassResults } from "../../core/class-results.js";
import type { StoredRun, StoredStudent } from "../../core/judged-work.js";
import type { SimilarPair } from "../../core/similar-pair.js";
import { publish } from "../../report/publish.js";
import type { WarmTools } from "../../runner/warm-tools.js";
import { findSimilar } from "../../similarity/similarity.js";
import { listUnstored, readRecord, type RunRecord, writeRecord } from "../../store/last-run.js";
import { migrateReports } from "../../store/migrations/version-1.js";
import { toListedFile, storeFiles } from "../../store/stored-files.js";
import { addLaterJudgements, writeStoredRun } from "../../store/stored-run.js";
import { errorMessage } from "../../support/errors.js";
import { groupBy } from "../../support/lists.js";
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

type KeptJudgements = ReturnType<typeof readKeptJudgements>;

interface Comparison {
  similar: SimilarPair[];
  warning?: string;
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
  const kept = readKept(run);
  const marked = plan.tasks.filter((task) => task.selected || kept?.has(task.key));
  // Comparing needs no judgement, so it fills the moments in which the grader waits for programs.
  const comparing = compareAll(run, marked);
  const students = addSheetMarks(run, await judgeOrKeep(run, kept, tools).finally(() => comparing));
  const comparisons = await comparing;

  const storedRuns: StoredRun[] = [];
  for (const planned of plan.assignments) {
    const own = students.filter(({ assignment }) => assignment === planned.assignment);
    if (own.length === 0) continue;
    const judgements = own.map(({ stored }) => stored.work.judgement);
    for (const warning of listClassWarnings(planned.assignment, judgements)) run.warn(warning);
    storedRuns.push(await storeAssignment(run, planned, own, comparisons.get(planned.assignment)));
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

/** With `--only`, other work keeps its last judgement, if it has one. */
function readKept({ plan, out, last, record, warn }: ClassRun): KeptJudgements | undefined {
  const isPartial = plan.tasks.some((task) => !task.selected);
  return isPartial ? readKeptJudgements(out, last, record.assignments, warn) : undefined;
}

async function judgeOrKeep(
  { plan, out, options, warn }: ClassRun,
  kept: KeptJudgements | undefined,
  tools: WarmTools,
): Promise<Map<Task, Judged>> {
  const selected = plan.tasks.filter((task) => task.selected);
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
  { similar, warning }: Comparison = { similar: [] },
): Promise<StoredRun> {
  const { plan, out } = run;
  const earlier = plan.past.filter((each) => each.assignment === assignment.id);
  if (warning) run.warn(warning);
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
async function compareAll(
  { plan, out, options }: ClassRun,
  tasks: readonly Task[],
): Promise<Map<Assignment, Comparison>> {
  const comparisons = new Map<Assignment, Comparison>();
  const cacheFolder = chooseCacheFolder(out, options);
  for (const [assignment, own] of groupBy(tasks, (task) => task.assignment)) {
    const earlier = plan.past.filter((each) => each.assignment === assignment.id);
    const submissions = [...own.map(({ submission }) => submission), ...earlier];
    try {
      comparisons.set(assignment, {
        similar: await findSimilar([{ assignment, submissions }], { cacheFolder }),
      });
    } catch (error) {
      const warning = `Submissions could not be compared for copying: ${errorMessage(error)}`;
      comparisons.set(assignment, { similar: [], warning });
    }
  }
  return comparisons;
}

function saveRun({ out, record, last }: ClassRun, runs: readonly StoredRun[]): void {
  dropUnmarkedAssignments(runs, record, last);
  for (const run of runs) writeStoredRun(out, run);
  // What the marking page has found for the same work and cases still holds.
  for (const run of runs) addLaterJudgements(out, run);
  // Before the reports, so that a run which is cut short leaves a record that fits its stored runs.
  writeRecord(out, record);
}
