// What staff are told of a proposed repair. The reports and the marking page share it.
import { plural } from "../support/words.js";
import { describeEdits } from "./describe-edits.js";
import type { ProposedRepair } from "./result.js";

export function proposalSentences(
  { kind, edits, score, passed, isGuess, freshInputs }: ProposedRepair,
  cases: number,
): string[] {
  const checked = freshInputs
    ? `It is also right on ${plural(freshInputs, "new input")}.`
    : "It was checked on the cases alone, so it may only fit those.";
  return [
    `With ${describeEdits(edits)}, this earns ${score} and passes ${passed} of ${plural(cases, "case")}.`,
    ...(kind === "logic" ? [checked] : []),
    ...(isGuess ? ["The student may have meant something else here."] : []),
  ];
}
