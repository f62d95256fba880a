import { fingerprint } from "../intake/attempts.js";
import { finalMark } from "../mark/final-mark.js";
import type { Result, Score } from "../mark/result.js";
import { explainMatch } from "../mark/roster/join.js";
import { type FirstSeen, staleRows } from "../mark/staff/resubmitted.js";
import type { Task } from "./plan.js";

const OUT_OF_DATE =
  "This mark was kept from an earlier run, and the work or the cases have changed since. Run again without --only.";

/** Puts a student's automatic score together with all that is known about them. */
export function resultOf(
  { key, who, handIn, suite, staff, choice, rows, match }: Task,
  { score, isCurrent }: { score: Score; isCurrent: boolean },
  seen: { before: FirstSeen; now: FirstSeen },
): Result {
  const work = fingerprint(handIn);
  const { lateDays, notes, parts, submittedAt } = choice;
  const doubts = [...choice.doubts];
  const blockers = [...(isCurrent ? [] : [OUT_OF_DATE]), ...staleRows(key, rows, work, seen)];
  // Someone who has left the course can be waved through. Two namesakes must be told apart.
  if (match && !match.entry) (match.candidates.length > 0 ? blockers : doubts).push(explainMatch(match)!);
  const feedbackPrefix = handIn.attempts.findLast((attempt) => attempt.feedbackPrefix)?.feedbackPrefix;
  return {
    assignment: who.assignment,
    student: who.student,
    name: who.name,
    ...finalMark(score, suite, { lateDays, staff, notes, doubts, blockers }),
    parts,
    work,
    submittedAt,
    lms: handIn.lms && { kind: handIn.lms, name: handIn.name, feedbackPrefix },
  };
}
