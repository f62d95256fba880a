// Plays many cases side by side, so that their runs reach the host in batches. It only fills the cache: each case is
// then played in its turn as ever, and whatever is missing there is run alone.
import type { BatchedTask, BuildFacts, RunRequest } from "../sandbox/toolchain.js";
import { pairUp } from "../support/lists.js";
import { seedsFor, type StepKey } from "./cached-program.js";
import type { Job } from "./job.js";
import { type MadeRun, summariseRuns } from "./observed-play.js";
import type { Played } from "./second-opinion.js";
import type { AnyTrial } from "./worker/protocol.js";

/** This bounds the output that is in memory at once, and the work that a spoilt batch wastes. */
const MAX_PLAYS_AT_ONCE = 64;

export interface PlannedPlay extends Pick<AnyTrial, "input" | "expected"> {
  key: StepKey;
}

interface Play {
  key: StepKey;
  drawSeed(request: RunRequest): number;
  made: MadeRun[];
  times: number[];
}

interface Setting {
  job: Job;
  facts: BuildFacts;
  setup: unknown;
  /** Whether the plays are of hidden cases. None may share a batch with a public one. */
  isHidden: boolean;
}

export async function playAhead(setting: Setting, planned: readonly PlannedPlay[]): Promise<void> {
  const { judge, program } = setting.job;
  if (!judge.takesShortcuts) return;
  const missing = planned.filter(({ key }) => !program.hasStep(key));
  try {
    while (missing.length > 1 && (await program.takesBatches(setting.isHidden))) {
      if (!(await playSideBySide(setting, missing.splice(0, MAX_PLAYS_AT_ONCE)))) program.stopBatches();
    }
  } catch {
    // What failed is met again when its case is played alone, and is reported there.
    program.stopBatches();
  }
}

/** False if most of the work was wasted. */
async function playSideBySide(
  { job, facts, setup, isHidden }: Setting,
  planned: PlannedPlay[],
): Promise<boolean> {
  const { judge, program } = job;
  const trials = planned.map(({ input, expected }) => ({ input, expected }));
  const started = await judge.startPlays(trials, program.info(facts), setup);
  let plays = planned.map(({ key }): Play => ({ key, drawSeed: seedsFor(key), made: [], times: [] }));
  let wasted = 0;
  for (let { progress } = started; ;) {
    const waiting: [Play, BatchedTask][] = [];
    for (const [play, next] of pairUp(plays, progress)) {
      if (next && "task" in next) waiting.push([play, { ...next, seed: play.drawSeed(next.task) }]);
      else if (next) program.keepStep(play.key, toPlayed(play, next.seen), play.times);
      else if (play.made.length > 0) wasted++;
    }
    if (waiting.length === 0) return wasted <= planned.length / 2;
    const outcomes = await program.runBatch(
      waiting.map(([, task]) => task),
      isHidden,
    );
    if (!outcomes) return false;
    for (const [[play, { task }], { run, cpuSeconds }] of pairUp(waiting, outcomes)) {
      play.made.push({ request: task, run });
      play.times.push(cpuSeconds);
    }
    plays = waiting.map(([play]) => play);
    progress = await started.resumePlays(outcomes.map(({ run, reads = [] }) => ({ run, reads })));
  }
}

function toPlayed({ made }: Play, seen: unknown): Played {
  return { seen, summary: summariseRuns(made) };
}
