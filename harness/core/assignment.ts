import type { Json } from "../support/json.js";
import { sum } from "../support/lists.js";
import type { FaultTitles } from "./fault-titles.js";
import type { LatenessPolicy } from "./lateness.js";
import { roundPoints } from "./points.js";
import type { Limits } from "./program.js";
import type { RepairPolicy } from "./proposal.js";
import type { PublicTests } from "./test-suite.js";

/** A remark that staff give to many students, with what it adds or, more often, takes. */
export interface RubricItem {
  id: string;
  text: string;
  points: number;
}

export interface Criterion {
  id: string;
  name: string;
  points: number;
  /**
   * `cases`: earned in proportion to the weight of its cases that pass (of all cases, if none names it).
   * `checks`: full points, less deductions. `staff`: pending until a person enters a mark.
   */
  from: "cases" | "checks" | "staff";
  /** Its points are on top of the total, so they can take a mark above it. */
  bonus?: boolean;
  /** The most that each finding code can cost here. */
  deductions: Record<string, number>;
  /** Codes that are often one slip, so that together they cost no more than the dearest. */
  jointCodes?: string[];
  items?: RubricItem[];
  /** What a written report should have a heading for. `|` separates words that mean the same. */
  headings?: string[];
  /** Words that show where this criterion's part of a report starts, best first. */
  jumpTo?: string[];
  /** The cell of the instructor's notebook that it marks. `file` is the notebook's name. */
  cell?: { file: string; id: string; number: number };
}

export interface Case {
  name: string;
  weight: number;
  hidden: boolean;
  /** The id of a criterion that is earned from cases. */
  criterion: string;
  /** The keys that the judge reads. Generated cases are already expanded. */
  input: Record<string, Json>;
  /** The supplied file that its input was read from. */
  inputFile?: string;
  /** What the judge saw the model solution do. Only set in a student pack, which has no model to run. */
  expected?: unknown;
  file: string;
  line: number;
}

/** Something that students hand in. When attempts are combined, each part comes whole from one of them. */
export interface Part {
  /** The part named `program` holds the source files. */
  id: string;
  name: string;
  /** File-name patterns with `*`, matched against the last segment of a path, ignoring case. */
  match: string[];
  /** The names that the handout asks for, if it fixes any. */
  expected: string[];
}

/** The files in an assignment's `supplied/`, `tests/` and `lib/` folders, each by its `/`-separated path from there. */
export type Resources = Record<"supplied" | "tests" | "lib", string[]>;

/** How a program must be written, whatever it does. */
export interface Rules {
  /** Functions that must be recursive. */
  recursive: string[];
  /** Calls, imports and loops that are not allowed. */
  forbid: string[];
  /** The language's style options, if style is checked. */
  style?: Record<string, Json>;
  nameComment: boolean;
  /** Whether a case runs the program from the top. Absent, like `entries`, if only the judge knows. */
  runsProgram?: boolean;
  /** The names that cases use, among them those of the functions and classes under test. */
  entries?: string[];
}

/** The total, with every bonus. */
export function maxPoints({ total, rubric }: Assignment): number {
  return roundPoints(total + sum(rubric.map(({ bonus, points }) => (bonus ? points : 0))));
}

/** One assignment, as its folder of YAML describes it. */
export interface Assignment {
  /** The folder's name. */
  id: string;
  title: string;
  folder: string;
  /** A built-in judge's name, or the absolute path of a judge module. */
  judge: string;
  /** The absolute path of a custom judge's driver, once the judge has been loaded. */
  driver?: string;
  /** The judge's own settings, with their defaults filled in. */
  options: Record<string, Json>;
  /** The judge's titles for its faults. */
  faultTitles: FaultTitles;
  /** A language's id. */
  language: string;
  /** The version of it that students write for, as in `3.12` or `21`. */
  languageVersion?: string;
  compilerFlags?: string[];
  /** The libraries that must be installed for it. */
  packages?: string[];
  /** The main file or class that the handout names. */
  main: string;
  /** The absolute path of the model solution's file or folder, if expected behaviour comes from one. */
  model?: string;
  /** With test files: the names of the model's source files, which students are taken to write too. */
  modelFiles?: string[];
  /** With test files, in a language whose files share their names: those of the model's classes. */
  modelTypes?: string[];
  resources: Resources;
  /** The text of each notebook whose cells are tests, without its solutions, by the path that its case gives. */
  testNotebooks?: Record<string, string>;
  /** The supplied files that only hidden cases use. Set in a pack, and where their names alone do not tell. */
  hiddenInputs?: string[];
  /** Set if `tests/` holds anything that students must not see. */
  publicTests?: PublicTests;
  /** Problems found while loading it that do not stop a run. */
  warnings?: string[];
  rules?: Rules;
  parts: Part[];
  total: number;
  rubric: Criterion[];
  /** Finding codes that make the whole mark zero, subject to review. */
  zeroFor: string[];
  limits: Limits;
  lateness: LatenessPolicy;
  /** Absent if assignment.yaml says nothing of repairs. */
  repair?: RepairPolicy;
  cases: Case[];
}
