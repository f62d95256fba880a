import type { RubricItem } from "./assignment.js";
import type { Adjustment, Comment, Conflict, Repair, Ruling } from "./decision.js";
import type { Extension } from "./lateness.js";

/** What staff decided about one student's work. */
export interface StaffMarks {
  /** By criterion id. */
  points: Map<string, number>;
  total?: number;
  reviewed?: boolean;
  liftZero?: boolean;
  hold?: boolean;
  /** Whether the repair that the grader proposes counts. */
  acceptRepair?: boolean;
  extension?: Extension;
  lateDays?: number;
  /** Attempts count from 1, oldest first. */
  attempt?: "on-time" | "late" | number;
  rosterId?: string;
  comment?: string;
  adjustments?: Adjustment[];
  /** The ids of the reasons for review that a sheet's `reviewed` answers. Without a list it answers them all. */
  seen?: string[];
  /** The automatic marks that `points` and `total` replaced. */
  basis?: Basis;
  /** The rows that pass judgement on the work, each with the fingerprint of the work that it was written for. */
  rows?: { file: string; line: number; work: string }[];
  page?: PageMarks;
}

export interface Basis {
  total?: number;
  /** By criterion id. */
  points: Record<string, number>;
}

/** What only the marking page can decide. */
export interface PageMarks {
  /** By criterion id. A criterion with an empty list is marked, and loses nothing. */
  items: Map<string, RubricItem[]>;
  /** Of every item that was applied, even if it has been removed since. */
  itemIds: string[];
  comments: Comment[];
  /** By fault key. */
  faults: Map<string, Ruling>;
  /** By case name. */
  cases: Map<string, Ruling>;
  revealed: string[];
  /** With the fingerprint of the program that it was made for. */
  repair?: Repair & { work?: string };
  /** Reasons for review that were settled, and for which work. */
  settled: { id: string; work?: string }[];
  /** Who judged which work. */
  judged: { by: string; work: string }[];
  /** The fingerprint of all that was handed in when the attempt was chosen. */
  attemptWork?: string;
  conflicts: Conflict[];
  /** Decisions that no longer fit the rubric. */
  misfits: string[];
}

/** One row of a marks sheet. */
export interface MarksRow {
  file: string;
  line: number;
  marks: StaffMarks;
  /** The fingerprint of the work that the row was written for. */
  work?: string;
}

/** Someone whom a row can be about. */
export interface Markable {
  assignment: string;
  student: string;
  name: string;
  /** Their other ids and spellings. */
  aliases: string[];
  /** None, for a student on the roster who handed in nothing. */
  attempts: number;
}

export function keyOf({ assignment, student }: { assignment: string; student: string }): string {
  return `${assignment}/${student}`;
}

/** Whether marks pass judgement on the work itself, which a resubmission puts in doubt. */
export function judgesWork({
  points,
  total,
  reviewed,
  liftZero,
  attempt,
  lateDays,
  adjustments,
  acceptRepair,
}: StaffMarks): boolean {
  const values = [total, attempt, lateDays, adjustments, acceptRepair || undefined];
  return (
    points.size > 0 || reviewed === true || liftZero === true || values.some((each) => each !== undefined)
  );
}
