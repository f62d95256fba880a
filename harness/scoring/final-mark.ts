import type { Assignment } from "../core/assignment.js";
import type { Note } from "../core/finding.js";
import { isPastCutOff } from "../core/lateness.js";
import { roundPoints } from "../core/points.js";
import { type Result, type Score, zeroingFault } from "../core/result.js";
import type { StaffMarks } from "../core/staff-marks.js";
import { sum } from "../support/lists.js";
import { plural } from "../support/words.js";

export interface Circumstances {
  lateDays: number;
  staff: StaffMarks;
  notes: Note[];
  /** Reasons to review that staff can clear. */
  doubts: string[];
  /** Reasons to review that stay until their cause is mended. */
  blockers: string[];
}

export type FinalMark = Omit<Result, "assignment" | "student" | "name" | "parts">;

/** Staff points replace the grader's, lateness comes off their sum, and a staff total replaces all of it. */
export function finalMark(automatic: Score, assignment: Assignment, circumstances: Circumstances): FinalMark {
  const { lateDays, staff, notes, doubts, blockers } = circumstances;
  const score = staff.liftZero ? withoutZero(automatic) : automatic;
  const criteria = score.criteria.map((criterion) => {
    const points = staff.points.get(criterion.id);
    return points === undefined ? criterion : { ...criterion, staff: points, pending: 0 };
  });
  const earned = score.zeroed ? 0 : roundPoints(sum(criteria.map((each) => each.staff ?? each.automatic)));
  const isTooLate = isPastCutOff(lateDays, assignment.lateness);
  const asked = (score.outOf * assignment.lateness.percentPerDay * lateDays) / 100;
  const latePenalty =
    staff.total === undefined ? roundPoints(isTooLate ? earned : Math.min(earned, asked)) : 0;
  const isSettled = score.zeroed !== undefined || isTooLate || staff.total !== undefined;
  const isReviewed = staff.reviewed ?? staff.total !== undefined;
  const reviewReasons = [...blockers, ...(isReviewed ? [] : [...doubts, ...score.reviewReasons])];
  const { total: override, comment, reviewed, hold, rosterId } = staff;
  const entered = { override, comment, reviewed, hold, rosterId };

  return {
    ...score,
    criteria: isSettled ? criteria.map((criterion) => ({ ...criterion, pending: 0 })) : criteria,
    score: override ?? roundPoints(earned - latePenalty),
    pending: isSettled ? 0 : roundPoints(sum(criteria.map((criterion) => criterion.pending))),
    needsReview: reviewReasons.length > 0,
    reviewReasons,
    notes: [...notes, ...score.notes, ...remarks(score, assignment, circumstances)],
    automaticScore: automatic.score,
    lateDays,
    latePenalty,
    ...(isTooLate && override === undefined && { pastCutOff: true as const }),
    ...(Object.values(entered).some((value) => value !== undefined) && { staff: entered }),
  };
}

function withoutZero(score: Score): Score {
  const { zeroed, ...rest } = score;
  if (!zeroed) return score;
  const restored = zeroed.otherwise + sum(score.criteria.map((criterion) => criterion.pending));
  const cause = zeroingFault(score);
  const faults = score.faults.map((fault) =>
    fault === cause ? { ...fault, pointsLost: Math.max(0, roundPoints(fault.pointsLost - restored)) } : fault,
  );
  return {
    ...rest,
    faults: faults.toSorted((a, b) => b.pointsLost - a.pointsLost),
    // The zero is always the first reason.
    reviewReasons: score.reviewReasons.slice(1),
    notes: [...score.notes, { text: `Course staff lifted the zero for: ${cause?.title ?? zeroed.code}.` }],
  };
}

function remarks({ zeroed }: Score, { lateness }: Assignment, { staff, lateDays }: Circumstances): Note[] {
  const notes: Note[] = [];
  if (staff.extension) notes.push({ text: "Course staff gave you an extension." });
  if (staff.total !== undefined) return notes;
  if (isPastCutOff(lateDays, lateness)) {
    notes.push({ text: `Work more than ${plural(lateness.cutOffDays ?? 0, "day")} late earns nothing.` });
  }
  if (zeroed && staff.points.size > 0) {
    const text = "The points in the marks sheet do not count while the zero stands. `lift zero` lifts it.";
    notes.push({ text, staffOnly: true });
  }
  return notes;
}
