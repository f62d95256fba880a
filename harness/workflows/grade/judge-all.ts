import { availableParallelism } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import type { Judgement } from "../../core/judgement.js";
import { openRunner } from "../../runner/runner.js";
import type { GradeOptions } from "./options.js";
import type { Task } from "./plan.js";

export function cacheFolderOf(out: string, { cache = true }: GradeOptions): string | undefined {
  return cache ? join(out, ".cache") : undefined;
}

/** Judges submissions, several at a time. */
export async function judgeAll(
  tasks: Task[],
  out: string,
  options: GradeOptions,
): Promise<Map<Task, Judgement>> {
  // A job sometimes waits for the compiler or the disk, so one spare job keeps every core busy.
  const { fresh, sandbox, jobs = availableParallelism() + 1, onWarning, onProgress } = options;
  const runner = await openRunner({
    cacheFolder: cacheFolderOf(out, options),
    hidden: [out, ...options.inputs],
    fresh,
    sandbox,
    onWarning,
  });
  const judgements = new Map<Task, Judgement>();
  const failures: unknown[] = [];
  try {
    onProgress?.({ done: 0, total: tasks.length });
    // After a failure nothing new starts, and what is under way ends before the runner is closed.
    await pLimit(jobs).map(tasks, async (task) => {
      if (failures.length > 0) return;
      try {
        judgements.set(task, await runner.judge(task.assignment, task.submission));
        const { assignment, student, name } = task.who;
        onProgress?.({ done: judgements.size, total: tasks.length, latest: { assignment, student, name } });
      } catch (error) {
        failures.push(error);
      }
    });
  } finally {
    await runner.close();
  }
  if (failures.length > 0) throw failures[0];
  return judgements;
}
