// What staff decide on the marking page. docs/decisions.md describes the files, which are a released format.
import type { Extension } from "./lateness.js";

/** Whole lines of one file. `line` counts from 1 in the file as handed in, and either list may be empty. */
export interface Edit {
  file: string;
  line: number;
  before: string[];
  after: string[];
}

export interface Repair {
  edits: Edit[];
  penalty: number;
  reason?: string;
  /** The grader found these edits. The penalty is then the one that assignment.yaml now sets. */
  proposed?: boolean;
}

export interface Comment {
  text: string;
  criterion?: string;
  /** `lines` are those round the comment's own, from `firstLine`, as they were when it was written. */
  source?: { file: string; line: number; firstLine: number; lines: string[] };
}

export interface Adjustment {
  points: number;
  reason: string;
}

/** To uphold what the grader was unsure of takes the points. For one student, it also undoes a class's waiver. */
export interface Ruling {
  ruling: "waived" | "upheld";
  reason?: string;
}

/** The value of each kind of decision. */
export interface Values {
  /** By criterion id. With no item and no points, the criterion is marked and loses nothing. */
  criterion: { items: string[]; points?: number };
  comment: Comment;
  adjustment: Adjustment;
  /** By fault key. */
  fault: Ruling;
  /** By case name, like `reveal`. */
  case: Ruling;
  reveal: true;
  total: number;
  /** The reason for review that was settled, by its id. */
  review: string;
  "lift-zero": true;
  hold: true;
  extension: Extension;
  "late-days": number;
  attempt: "on-time" | "late" | number;
  "roster-id": string;
  repair: Repair;
  /** False declines the grader's repair, where a sheet or assignment.yaml would accept it. */
  "accept-repair": boolean;
  /** Who is to mark this student. */
  marker: string;
  /** By the subject that it is about: the value in a marks sheet that is set aside, as JSON. */
  "overrule-sheet": string;
  /** By item id. */
  "rubric-item": { criterion: string; text: string; points: number; removed?: boolean };
}

export type Kind = keyof Values;

/** What a decision is about. Without a student, it is about the whole class. */
export interface Subject {
  student?: string;
  kind: Kind;
  key?: string;
}

export type Decision<K extends Kind = Kind> = {
  [Each in K]: Subject & {
    kind: Each;
    /** Null withdraws what was decided. */
    value: Values[Each] | null;
    /** The actions whose decisions on this subject the marker saw, and meant to replace. */
    replaces?: string[];
    /** The fingerprint of the work that was in view. */
    work?: string;
    /** The automatic mark that an override replaced, or the points that assignment.yaml gave an item. */
    basis?: number;
  };
}[K];

/** One thing that a marker did, and one line of their file. It is saved, and undone, whole. */
export interface Action {
  version: 1;
  id: string;
  at: string;
  by: string;
  assignment: string;
  decisions: Decision[];
  undoes?: string;
}

/** A decision, with the action that made it. */
export type Signed<K extends Kind = Kind> = Decision<K> & Pick<Action, "id" | "at" | "by">;

/** What now holds for a subject: the newest decision that nothing replaces. `rivals` are any others. */
export type Standing<K extends Kind = Kind> = Signed<K> & { rivals: Signed[] };

/** Two markers, or a marker and a sheet, say different things. The mark needs review until one is chosen. */
export interface Conflict {
  standing: Standing;
  text: string;
  /** What the sheet says, as JSON, if the conflict is with one. */
  sheet?: string;
}

/** Names a subject among those of one student, or of the class. */
export function subjectKey({ kind, key }: Pick<Subject, "kind" | "key">): string {
  return key === undefined ? kind : `${kind}/${key}`;
}

/** The decisions of one kind that are not withdrawn. */
export function inForce<K extends Kind>(
  standings: readonly Standing[],
  kind: K,
): (Omit<Standing, "value"> & { key: string; value: Values[K] })[] {
  return standings
    .filter((each) => each.kind === kind && each.value !== null)
    .map((each) => ({ ...each, key: each.key ?? "", value: each.value as Values[K] }));
}
