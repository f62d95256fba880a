import type { Edit } from "./decision.js";

/** Small edits that the grader found to mend a program. They change no mark until they are accepted. */
export interface Proposal {
  /** `build` makes the program build. `logic` mends one that ran and was wrong. */
  kind: "build" | "logic";
  edits: Edit[];
  /** For `build`: the student could well have meant something else. */
  isGuess?: boolean;
  /** For `logic`: how many inputs beyond the cases it was checked on. */
  freshInputs?: number;
}

export const REPAIR_FEEDBACK = ["nothing", "line", "edit"] as const;

export interface RepairPolicy {
  /** In points. */
  penalty: number;
  /** Whether a `build` proposal counts without being accepted by staff. */
  acceptAutomatically: boolean;
  /** What a student's feedback shows of a `logic` proposal. */
  feedback: (typeof REPAIR_FEEDBACK)[number];
}

export const DEFAULT_REPAIR_POLICY: RepairPolicy = {
  penalty: 0,
  acceptAutomatically: false,
  feedback: "line",
};
