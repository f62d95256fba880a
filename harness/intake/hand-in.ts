import type { Assignment } from "../core/assignment.js";
import type { Lms, Timing } from "../core/submission.js";
import type { FormerIds, Team } from "../core/team.js";
import type { TreeNode } from "./tree.js";
import type { Contents } from "./unpack.js";

/** One time that a student handed something in. A plain folder is one attempt with no time. */
export interface Attempt<Holding = Contents> extends Timing {
  /** Sorts a student's attempts, oldest first. It is empty where the download does not tell. */
  order: string;
  /** How a feedback file's path must start for the LMS to give it to this student. */
  feedbackPrefix?: string;
  holds: Holding;
}

/** A student as the input shows them, before any of their files is opened. */
export interface Sender {
  student: string;
  name: string;
  where: string;
  lms?: Lms;
  /** What they typed into the LMS when handing in. */
  comments?: string[];
  attempts: Attempt<TreeNode[]>[];
}

/** All that one student, or one team, handed in for one assignment. */
export interface HandIn extends Omit<Sender, "attempts"> {
  assignment: Assignment;
  /** Oldest first, and never empty. */
  attempts: Attempt[];
  /** Why a person should look, whatever the work earns. */
  doubts: string[];
  team?: Team;
  formerIds?: FormerIds;
}
