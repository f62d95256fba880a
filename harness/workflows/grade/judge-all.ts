import { availableParallelism } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import type { Score } from "../../core/result.js";
import { openRunner } from "../../runner/runner.js";
import { scoreJudgement } from "../../scoring/score.js";
import type { GradeOptions } from "./options.js";
import type { Task } from "./plan.js";

export function cacheFolderOf(out: string, { cache = true }: GradeOptions): string | undefined {
  return cache ? join(out, ".cache") : undefined;
}

/** Runs and scores submissions, several at a time. */
export async function judgeAll(tasks: Task[], out: string, options: GradeOptions): Promise<Map<Task, Score>> {
  // A job waits while the grader judges another, so one spare keeps every core busy.
  const { fresh, sandbox, jobs = availableParallelism() + 1, onWarning, onProgress } = options;
  const runner = await openRunner({
    cacheFolder: cacheFolderOf(out, options),
    hidden: [out, ...options.inputs],
    fresh,
    sandbox,
    onWarning,
  });
  const scores = new Map<Task, Score>();
  const failures: unknown[] = [];
  try {
    onProgress?.({ done: 0, total: tasks.length });
    // After a failure nothing new starts, and what is under way ends before the runner is closed.
    await pLimit(jobs).map(tasks, async (task) => {
      if (failures.length > 0) return;
      try {
        scores.set(
          task,
          scoreJudgement(await runner.judge(task.assignment, task.submission), task.assignment),
        );
        const { assignment, student, name } = task.who;
        onProgress?.({ done: scores.size, total: tasks.length, latest: { assignment, student, name } });
      } catch (error) {
        failures.push(error);
      }
    });
  } finally {
    await runner.close();
  }
  if (failures.length > 0) throw failures[0];
  return scores;
}
