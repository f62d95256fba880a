import type { Assignment } from "./assignment.js";
import type { Absentee } from "./class-results.js";
import type { Note } from "./finding.js";
import type { Judgement } from "./judgement.js";
import type { Result } from "./result.js";
import type { SimilarPair } from "./similar-pair.js";
import type { StaffMarks } from "./staff-marks.js";

/** One student's work, judged. With the assignment and the staff's marks, it is all that scoring needs. */
export interface JudgedWork extends Pick<
  Result,
  "student" | "name" | "parts" | "work" | "submittedAt" | "lms"
> {
  judgement: Judgement;
  /** Stands for all that the judgement depends on, so that a later run can tell whether it still holds. */
  judgementKey: string;
  /** Whether a file has the name that the handout gives the program. */
  hasMainFile: boolean;
  /** About how the work was handed in. */
  notes: Note[];
  /** Reasons to review that staff can clear. */
  doubts: string[];
  /** Reasons to review that stay until their cause is mended. */
  blockers: string[];
}

/** The last run of one assignment. It holds no marks: they are worked out from it. */
export interface StoredRun {
  assignment: Assignment;
  /** By name, each with the staff's marks as that run read them. */
  students: { work: JudgedWork; staff: StaffMarks }[];
  absent: Absentee[];
  similar: SimilarPair[];
}
