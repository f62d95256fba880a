import type { Assignment } from "../core/assignment.js";
import type { Edit } from "../core/decision.js";
import type { TextFile } from "../core/program.js";
import { LIKELY } from "../languages/edits/change.js";
import { range } from "../support/lists.js";
import { candidatesOf, type LinePenalty, withCandidate } from "./candidates.js";
import { editsOf } from "./edited-files.js";

/** A right program with one slip put into it. */
export interface Mutant {
  edited: TextFile[];
  edits: Edit[];
}

/** If there are more than `most`, they are taken evenly from the whole program. */
export async function mutantsOf(
  sources: readonly TextFile[],
  assignment: Assignment,
  isRun: LinePenalty,
  most: number,
): Promise<Mutant[]> {
  const slips = (await candidatesOf(sources, assignment, isRun, Infinity))
    .filter(({ mutation }) => mutation.cost < LIKELY)
    .sort((a, b) => a.file.file.path.localeCompare(b.file.file.path) || a.mutation.start - b.mutation.start);
  const count = Math.min(most, slips.length);
  return range(count).flatMap((index) => {
    const candidate = slips[Math.floor((index * slips.length) / count)];
    const edited = candidate ? withCandidate([], candidate) : [];
    return [{ edited, edits: editsOf(sources, edited) }];
  });
}
