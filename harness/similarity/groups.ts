import type { SimilarPair } from "../core/similar-pair.js";

export interface SimilarGroup {
  students: string[];
  /** Highest score first. */
  pairs: SimilarPair[];
}

/** Joins pairs that share a student: the connected components, the most alike first. */
export function groupPairs(pairs: readonly SimilarPair[]): SimilarGroup[] {
  let groups: SimilarGroup[] = [];
  for (const pair of pairs) {
    const touched = groups.filter(({ students }) => pair.students.some((each) => students.includes(each)));
    const joined = [...touched.flatMap((group) => group.pairs), pair].sort((a, b) => b.score - a.score);
    const students = [...new Set(joined.flatMap((each) => each.students))];
    groups = [...groups.filter((group) => !touched.includes(group)), { students, pairs: joined }];
  }
  return groups.sort((a, b) => (b.pairs[0]?.score ?? 0) - (a.pairs[0]?.score ?? 0));
}

export const SCORE_EXPLAINED =
  "The percentage is the share of two programs' structure that they have in common, whatever their names, comments and layout. " +
  "Code that much of the class has counts for little. It is a reason to read both programs, not proof of copying, and it changes no mark.";
