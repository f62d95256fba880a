import type { Extension } from "./lateness.js";

/** What staff decided about one student's work. */
export interface StaffMarks {
  /** By criterion id. */
  points: Map<string, number>;
  total?: number;
  reviewed?: boolean;
  liftZero?: boolean;
  hold?: boolean;
  extension?: Extension;
  lateDays?: number;
  /** Attempts count from 1, oldest first. */
  attempt?: "on-time" | "late" | number;
  rosterId?: string;
  comment?: string;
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
export function judgesWork({ points, total, reviewed, liftZero, attempt, lateDays }: StaffMarks): boolean {
  const values = [total, attempt, lateDays];
  return (
    points.size > 0 || reviewed === true || liftZero === true || values.some((each) => each !== undefined)
  );
}
