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

/** A file as a stored run lists it. `digest` stands for its content. */
export interface ListedFile {
  path: string;
  size: number;
  digest: string;
}

/** Something that a student handed in and that was never opened. */
export interface Unread {
  name: string;
  where: string;
  reason: string;
  serious: boolean;
  /** Stands for its content, if it is a file. */
  digest?: string;
}

export interface ListedAttempt<File extends ListedFile = ListedFile> {
  time?: string;
  markedLate?: boolean;
  holds: { files: File[]; refused: Unread[] };
}

/** All that is needed to choose which of a student's files are marked. */
export interface ListedHandIn<File extends ListedFile = ListedFile> {
  name: string;
  lms?: Lms;
  /** Oldest first, and never empty. */
  attempts: ListedAttempt<File>[];
  doubts: string[];
}
