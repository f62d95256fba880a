import type { Assignment } from "../core/assignment.js";
import type { Note } from "../core/finding.js";
import { isPastCutOff } from "../core/lateness.js";
import { roundPoints } from "../core/points.js";
import type { Result, Score } from "../core/result.js";
import { plural } from "../support/words.js";

export type LateScore = Score & Pick<Result, "lateDays" | "latePenalty" | "pastCutOff">;

/** Takes the daily penalty off a score, down to zero. Past the cut-off it takes everything, and nothing waits. */
export function afterLateness(score: Score, lateDays: number, { lateness }: Assignment): LateScore {
  if (isPastCutOff(lateDays, lateness)) {
    const note: Note = {
      text: `Work more than ${plural(lateness.cutOffDays ?? 0, "day")} late earns nothing.`,
    };
    const zero = { score: 0, lateDays, latePenalty: score.score, notes: [...score.notes, note] };
    return { ...withNothingPending(score), ...zero, pastCutOff: true };
  }
  const latePenalty = roundPoints(
    Math.min(score.score, (score.outOf * lateness.percentPerDay * lateDays) / 100),
  );
  return { ...score, score: roundPoints(score.score - latePenalty), lateDays, latePenalty };
}

export function withNothingPending(score: Score): Score {
  return {
    ...score,
    pending: 0,
    criteria: score.criteria.map((criterion) => ({ ...criterion, pending: 0 })),
  };
}
