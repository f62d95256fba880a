import type { Assignment } from "../core/assignment.js";
import type { JudgedWork } from "../core/judged-work.js";
import { countedDaysLate } from "../core/lateness.js";
import type { Result, Score } from "../core/result.js";
import type { StaffMarks } from "../core/staff-marks.js";
import { finalMark } from "./final-mark.js";
import { scoreJudgement } from "./score.js";

/** A student's mark. It is a pure function, so one student can be scored again without running anything. */
export function resultOf(
  judged: JudgedWork,
  assignment: Assignment,
  staff: StaffMarks = { points: new Map() },
): Result {
  const { student, name, notes, blockers, parts, work, submittedAt, lms } = judged;
  const score = scoreJudgement(judged.judgement, assignment);
  const lateDays = countedDaysLate(submittedAt, assignment.lateness, staff);
  const doubts = [...judged.doubts, ...(judged.hasMainFile ? [] : otherAssignmentDoubts(score, assignment))];
  return {
    assignment: assignment.id,
    student,
    name,
    ...finalMark(score, assignment, { lateDays, staff, notes, doubts, blockers }),
    parts,
    work,
    submittedAt,
    lms,
  };
}

/** Work for another assignment fails every case, just as very poor work does. */
function otherAssignmentDoubts({ cases, findings }: Score, { main }: Assignment): string[] {
  if (cases.some(({ passed }) => passed) || findings.some(({ code }) => code === "no-program")) return [];
  return [`No file is named after \`${main}\`, and no case passes. Is this work for another assignment?`];
}
