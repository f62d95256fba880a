import type { Assignment } from "../core/assignment.js";
import type { Repair } from "../core/decision.js";
import type { Note } from "../core/finding.js";
import { roundPoints } from "../core/points.js";
import { type CriterionMark, type Result, type Score, zeroingFault } from "../core/result.js";
import type { StaffMarks } from "../core/staff-marks.js";
import { sum } from "../support/lists.js";
import { afterLateness, withNothingPending } from "./late-penalty.js";
import { movedOverrides, sheetRemedy, unanswered } from "./review.js";
import { withItems } from "./rubric-items.js";
import type { Waived } from "./rulings.js";

export interface Circumstances {
  lateDays: number;
  staff: StaffMarks;
  notes: Note[];
  /** Reasons to review that staff can clear. */
  doubts: string[];
  /** Reasons to review that stay until their cause is mended. */
  blockers: string[];
  /** The ids of the reasons that were settled on the marking page. */
  settled?: string[];
  waived?: Waived;
  /** The repair that the score is of. */
  repair?: Repair;
}

export type FinalMark = Omit<Result, "assignment" | "student" | "name" | "parts"> & {
  /** The reasons to review that staff can still clear. */
  open: string[];
};

/**
 * Staff points replace the grader's, added points and a repair's penalty go on their sum, and lateness comes
 * off that. A staff total replaces all of it.
 */
export function finalMark(automatic: Score, assignment: Assignment, circumstances: Circumstances): FinalMark {
  const { lateDays, staff, notes, doubts, blockers, settled = [], repair } = circumstances;
  const score = staff.liftZero ? withoutZero(automatic) : automatic;
  const criteria = score.criteria.map((criterion) => withStaffMark(criterion, staff));
  const waiting = roundPoints(sum(criteria.map((criterion) => criterion.pending)));
  const added = sum((staff.adjustments ?? []).map(({ points }) => points)) - (repair?.penalty ?? 0);
  const summed = sum(criteria.map((each) => each.staff ?? each.automatic)) + added;
  const earned = score.zeroed ? 0 : roundPoints(Math.max(0, Math.min(score.outOf - waiting, summed)));
  const withStaff = { ...score, criteria, score: earned, pending: waiting };
  const beforeLateness = score.zeroed ? withNothingPending(withStaff) : withStaff;
  const mark =
    staff.total === undefined
      ? afterLateness(beforeLateness, lateDays, assignment)
      : { ...withNothingPending(withStaff), score: staff.total, lateDays, latePenalty: 0 };
  const open = unanswered(
    [...doubts, ...score.reviewReasons, ...movedOverrides(criteria, staff)],
    staff,
    settled,
  );
  const reviewReasons = [...blockers, ...open, ...sheetRemedy(open, staff)];
  const entered = enteredBy(circumstances);

  return {
    ...mark,
    open,
    needsReview: reviewReasons.length > 0,
    reviewReasons,
    notes: [...notes, ...mark.notes, ...remarks(score, staff)],
    automaticScore: automatic.score,
    ...(Object.values(entered).some((value) => value !== undefined) && { staff: entered }),
  };
}

function withStaffMark(criterion: CriterionMark, { points, page }: StaffMarks): CriterionMark {
  const { id, from, automatic, pending, outOf } = criterion;
  const items = page?.items.get(id);
  const listed = items?.length ? { ...criterion, items } : criterion;
  if (points.has(id)) return { ...listed, staff: points.get(id), pending: 0 };
  if (!items) return criterion;
  // Items do not settle what the grader was unsure of.
  if (from !== "staff") return { ...listed, staff: withItems(automatic, items, outOf - pending) };
  return { ...listed, staff: withItems(automatic + pending, items, outOf), pending: 0 };
}

function enteredBy({ staff, settled, waived, repair }: Circumstances): NonNullable<Result["staff"]> {
  const { total: override, comment, hold, rosterId, adjustments, page } = staff;
  const reviewed = staff.reviewed ?? (settled?.length ? true : undefined);
  const some = <Item>(items?: Item[]): Item[] | undefined => (items?.length ? items : undefined);
  return {
    override,
    comment,
    reviewed,
    hold,
    rosterId,
    comments: some(page?.comments),
    adjustments,
    waived: some(waived),
    repair,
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

function remarks({ zeroed }: Score, staff: StaffMarks): Note[] {
  const notes: Note[] = [];
  if (staff.extension) notes.push({ text: "Course staff gave you an extension." });
  if (staff.total !== undefined) return notes;
  if (zeroed && staff.points.size + (staff.page?.items.size ?? 0) + (staff.adjustments?.length ?? 0) > 0) {
    const text =
      "Staff points do not count while the zero stands. Lift it on the marking page, or with `lift zero`.";
    notes.push({ text, staffOnly: true });
  }
  return notes;
}
