export type Lms = "d2l" | "canvas" | "moodle" | "blackboard";

/** A regular file that a student handed in. Links and operating-system litter never become one. */
export interface SubmittedFile {
  /** Relative and `/`-separated, with no `..` segment. */
  path: string;
  size: number;
  read(): Promise<Uint8Array>;
}

/** One student's work on one assignment. */
export interface Submission {
  assignment: string;
  /** The folder's name, or the LMS id. */
  student: string;
  name: string;
  files: SubmittedFile[];
}

/** Something in the input that was not marked. */
export interface Unmarked {
  path: string;
  reason: string;
}
