import { availableParallelism } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import { findValueInForce } from "../../core/decision.js";
import type { JudgedWork } from "../../core/judged-work.js";
import { editedFiles } from "../../repair/edited-files.js";
import { openRunner, type Runner } from "../../runner/runner.js";
import type { WarmTools } from "../../runner/warm-tools.js";
import { findMarkersRepair, versionKey } from "../../scoring/marked-version.js";
import { errorCode, errorMessage } from "../../support/errors.js";
import { unique } from "../../support/lists.js";
import { asJudged, repairerFor } from "../repairs.js";
import { isUnchangedSample } from "../sample-class.js";
import type { GradeOptions } from "./options.js";
import type { Task } from "./tasks.js";

export function chooseCacheFolder(out: string, { cache = true }: GradeOptions): string | undefined {
  return cache ? join(out, ".cache") : undefined;
}

export type Judged = Pick<JudgedWork, "judgement" | "judgementKey" | "others" | "proposals">;

/** With an extension, the attempt that would count without it is judged too. */
async function judgeTask(runner: Runner, task: Task, options: GradeOptions): Promise<Judged> {
  const judged = await judgeChoice(runner, task, options);
  const { unextended: choice, submission } = task;
  if (!choice) return judged;
  const otherTask = { ...task, choice, submission: { ...submission, files: choice.files } };
  const other = await judgeChoice(runner, otherTask, options);
  return {
    ...judged,
    others: { ...judged.others, ...other.others, [versionKey(choice.files)]: other.judgement },
    proposals: { ...judged.proposals, ...other.proposals },
  };
}

/** The work as it was handed in, with the copies that the grader and staff have repaired. */
async function judgeChoice(
  runner: Runner,
  { assignment, submission, choice, staff, judgementKey }: Task,
  options: GradeOptions,
): Promise<Judged> {
  const judgement = await runner.judge(assignment, submission);
  // A repair that a sheet accepts must be found again in every run.
  const searchesLogic =
    options.repair === true || findValueInForce(staff.decisions, "accept-repair") === true;
  // It changes no mark by itself, so its failure must not cost the class its reports.
  const repaired = await repairerFor(runner)
    .propose(assignment, submission, judgement, searchesLogic)
    .catch((error: unknown) => {
      if (errorCode(error) === "ENOSPC") throw error;
      options.onWarning?.(`${submission.name}: the search for a repair failed. ${errorMessage(error)}`);
      return undefined;
    });
  const judged: Judged = {
    judgement,
    judgementKey,
    others: {},
    ...(repaired && asJudged(choice.files, repaired)),
  };
  const repair = findMarkersRepair(staff.decisions, choice.files, assignment);
  const files = repair && (await editedFiles(submission.files, repair.edits));
  if (files) {
    const version = versionKey(choice.files, repair.edits);
    judged.others[version] = await runner.judge(assignment, { ...submission, files });
  }
  return judged;
}

/** Judges submissions, several at a time, and then closes the tools. */
export async function judgeAll(
  tasks: Task[],
  out: string,
  options: GradeOptions,
  tools: WarmTools,
): Promise<Map<Task, Judged>> {
  // A job sometimes waits for the compiler or the disk, so one spare job keeps every core busy.
  const { fresh, sandbox, jobs = availableParallelism() + 1, onWarning, onProgress } = options;
  const runner = await openRunner({
    cacheFolder: chooseCacheFolder(out, options),
    hidden: [
      out,
      options.marking ?? "marking",
      ...options.inputs,
      ...(options.past ?? []),
      ...unique(tasks.map(({ assignment }) => assignment.folder)),
    ],
    fresh,
    sandbox,
    isTrusted: tasks.every(({ handIn }) => isUnchangedSample(handIn)),
    onWarning,
    tools,
  });
  const judgements = new Map<Task, Judged>();
  const failures: unknown[] = [];
  try {
    onProgress?.({ done: 0, total: tasks.length });
    // After a failure nothing new starts, and what is under way ends before the runner is closed.
    await pLimit(jobs).map(tasks, async (task) => {
      if (failures.length > 0) return;
      try {
        judgements.set(task, await judgeTask(runner, task, options));
        const { assignment, student, name } = task.who;
        onProgress?.({ done: judgements.size, total: tasks.length, latest: { assignment, student, name } });
      } catch (error) {
        failures.push(error);
      }
    });
  } finally {
    await runner.close().finally(() => tools.close());
  }
  if (failures.length > 0) throw failures[0];
  return judgements;
}
