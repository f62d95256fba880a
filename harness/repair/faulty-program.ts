import type { Assignment } from "../core/assignment.js";
import type { Edit } from "../core/decision.js";
import type { Judgement } from "../core/judgement.js";
import type { Workbench } from "../runner/workbench.js";

/** A program to mend, and the means to try edits on it. */
export interface FaultyProgram {
  assignment: Assignment;
  judgement: Judgement;
  workbench: Workbench;
  /** Marks a copy in full, as any submission is marked. Nothing if the edits do not fit the files as handed in. */
  mark(edits: readonly Edit[]): Promise<MarkedCopy | undefined>;
}

export interface MarkedCopy {
  judgement: Judgement;
  /** Its automatic mark, less that of the program as handed in. */
  gain: number;
}
