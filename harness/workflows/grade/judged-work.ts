import type { JudgedWork } from "../../core/judged-work.js";
import { fingerprint } from "../../intake/attempts.js";
import { explainMatch } from "../../intake/roster/join.js";
import { isMainFile } from "../../languages/parts.js";
import { type FirstSeen, staleRows } from "../../store/marks-sheet/resubmitted.js";
import { fittedToCases, type KeyedJudgement } from "./kept-judgements.js";
import type { Task } from "./plan.js";

const OUT_OF_DATE =
  "This mark was kept from an earlier run, and the work, the assignment or the grader has changed since. Run again without --only.";

/** Puts a student's judgement together with how their work was handed in. */
export function judgedWork(
  { key, who, handIn, assignment, choice, rows, match, judgementKey }: Task,
  judged: KeyedJudgement,
  seen: { before: FirstSeen; now: FirstSeen },
): JudgedWork {
  const isCurrent = judged.judgementKey === judgementKey;
  const work = fingerprint(handIn);
  const doubts = [...choice.doubts];
  const blockers = [...(isCurrent ? [] : [OUT_OF_DATE]), ...staleRows(key, rows, work, seen)];

  // Staff can clear the doubt about someone who has left the course. Two students of one name must be told apart.
  if (match && !match.entry)
    (match.candidates.length > 0 ? blockers : doubts).push(explainMatch(match) ?? "");
  const feedbackPrefix = handIn.attempts.findLast((attempt) => attempt.feedbackPrefix)?.feedbackPrefix;
  return {
    student: who.student,
    name: who.name,
    judgement: isCurrent ? judged.judgement : fittedToCases(judged.judgement, assignment),
    judgementKey: judged.judgementKey,
    hasMainFile: choice.files.some(({ path }) => isMainFile(path, assignment)),
    notes: choice.notes,
    doubts,
    blockers,
    parts: choice.parts,
    work,
    submittedAt: choice.submittedAt,
    lms: handIn.lms && { kind: handIn.lms, name: handIn.name, feedbackPrefix },
  };
}
