import type { Assignment } from "../core/assignment.js";
import type { AnyJudge } from "../core/judge.js";
import { crosswordKind } from "./crossword/kind.js";
import { customKind } from "./custom/kind.js";
import { generalKind } from "./general/kind.js";
import type { AnyKind } from "./kind.js";
import { wordSearchKind } from "./wordsearch/kind.js";

export { customKind };

const KINDS = new Map<string, AnyKind>([
  ["crossword", crosswordKind],
  ["wordsearch", wordSearchKind],
  ["transcript", generalKind],
]);

export const BUILT_IN_JUDGES: readonly string[] = [...KINDS.keys()];

/** The judge of an assignment that names none, and whose id is no judge's name. */
export const DEFAULT_JUDGE = "transcript";

export function builtInKind(name: string): AnyKind | undefined {
  return KINDS.get(name);
}

export function kindOf({ judge }: Pick<Assignment, "judge">): AnyKind {
  return builtInKind(judge) ?? customKind;
}

const judges = new WeakMap<Assignment, Promise<AnyJudge>>();

/** Throws InputError if the assignment names a module that is not a judge. */
export function loadJudge(assignment: Assignment): Promise<AnyJudge> {
  const judge = judges.get(assignment) ?? kindOf(assignment).create(assignment.options, assignment);
  judges.set(assignment, judge);
  return judge;
}
