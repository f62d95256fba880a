import { writeFileSync } from "node:fs";
import type { Submission } from "../core/submission.js";
import { sum } from "../support/lists.js";

// The benchmark and the cache tests name a file here, to learn from outside how much was rerun.
const file = process.env.GRIDMARK_STATS;
const bySubmission: Record<string, number> = {};

if (file) {
  process.on("exit", () => {
    const maxRssMb = Math.round(process.resourceUsage().maxRSS / 1024);
    writeFileSync(file, JSON.stringify({ runs: sum(Object.values(bySubmission)), bySubmission, maxRssMb }));
  });
}

export function recordRuns({ assignment, student }: Submission, runs: number): void {
  if (file) bySubmission[`${assignment}/${student}`] = runs;
}
