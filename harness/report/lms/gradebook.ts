import type { Roster, RosterEntry } from "../../intake/roster/roster.js";

/** A place for marks in the LMS's grade export. */
export interface GradeColumn {
  index: number;
  /** What the LMS calls it on screen. */
  title: string;
  maximum?: number;
}

export interface Grade {
  entry: RosterEntry;
  points: number;
  comment?: string;
}

/** How one LMS takes marks in. */
export interface Gradebook {
  title: string;
  /** The file that `--roster` needs. */
  source: string;
  columns(roster: Roster): GradeColumn[];
  /** Why the LMS would not take a mark for this student. */
  refusal?(entry: RosterEntry, roster: Roster): string | undefined;
  /** The file to import, header first. */
  table(roster: Roster, column: GradeColumn, grades: Grade[]): string[][];
}

/** Keeps a spreadsheet from running a name as a formula. Ids and Moodle's `-` must reach the LMS as they are. */
export function inert(text: string): string {
  return /^\s*[=+@-]./s.test(text) ? `'${text}` : text;
}
