import type { Assignment } from "../../core/assignment.js";
import type { Result, Score } from "../../core/result.js";
import type { SubmittedFile } from "../../core/submission.js";
import { fingerprint } from "../../intake/attempts.js";
import { explainMatch } from "../../intake/roster/join.js";
import { isMainFile } from "../../languages/parts.js";
import { finalMark } from "../../scoring/final-mark.js";
import { type FirstSeen, staleRows } from "../../store/marks-sheet/resubmitted.js";
import type { Task } from "./plan.js";

const OUT_OF_DATE =
  "This mark was kept from an earlier run, and the work, the assignment or the grader has changed since. Run again without --only.";

/** Puts a student's automatic score together with all that is known about them. */
export function resultOf(
  { key, who, handIn, assignment, staff, choice, rows, match }: Task,
  { score, isCurrent }: { score: Score; isCurrent: boolean },
  seen: { before: FirstSeen; now: FirstSeen },
): Result {
  const work = fingerprint(handIn);
  const { lateDays, notes, parts, submittedAt } = choice;
  const doubts = [...choice.doubts, ...otherWorkDoubts(score, choice.files, assignment)];
  const blockers = [...(isCurrent ? [] : [OUT_OF_DATE]), ...staleRows(key, rows, work, seen)];
  // Someone who has left the course can be waved through. Two namesakes must be told apart.
  if (match && !match.entry) (match.candidates.length > 0 ? blockers : doubts).push(explainMatch(match)!);
  const feedbackPrefix = handIn.attempts.findLast((attempt) => attempt.feedbackPrefix)?.feedbackPrefix;
  return {
    assignment: who.assignment,
    student: who.student,
    name: who.name,
    ...finalMark(score, assignment, { lateDays, staff, notes, doubts, blockers }),
    parts,
    work,
    submittedAt,
    lms: handIn.lms && { kind: handIn.lms, name: handIn.name, feedbackPrefix },
  };
}

/** Work for another assignment fails every case, just as very poor work does. */
function otherWorkDoubts(
  { cases, findings }: Score,
  files: readonly SubmittedFile[],
  assignment: Assignment,
): string[] {
  const isPlausible =
    cases.some(({ passed }) => passed) || files.some(({ path }) => isMainFile(path, assignment));
  if (isPlausible || findings.some(({ code }) => code === "no-program")) return [];
  return [
    `No file is named after \`${assignment.main}\`, and no case passes. Is this work for another assignment?`,
  ];
}
