import type { Finding, Note } from "../../core/finding.js";
import type { JudgedTrial } from "../../core/judge.js";
import { describeDialogue } from "./assess-dialogue.js";
import { compareDialogue } from "./dialogue.js";
import { code, dialogueEvidence } from "./evidence.js";
import type { GeneralInput } from "./input.js";
import { numbersIn, sameLines } from "./lines.js";
import type { Transcript } from "./play.js";
import type { CompareContext } from "./prompts.js";
import { splitTurns } from "./split-turn.js";

type Judged = JudgedTrial<GeneralInput, Transcript>;

/** Reworded prompts give one `format` finding in all. Its example comes from a public case if possible. */
export function wordingFindings(trials: readonly Judged[], context: CompareContext): Finding[] {
  if (context.options.prompts === "ignore") return [];
  const passed = trials.filter(({ findings }) => findings.length === 0);
  for (const { name, input, seen, expected } of passed.toSorted(
    (a, b) => Number(a.hidden) - Number(b.hidden),
  )) {
    if (!("input" in input) || !expected) continue;
    const comparison = compareDialogue(expected, seen, context);
    const index = comparison.matches.indexOf("reworded");
    const hint = "Copy the wording and the order from the handout.";
    if (index >= 0) {
      const shown = {
        input: describeDialogue(input),
        evidence: [dialogueEvidence(comparison, index, context.options)],
      };
      const message =
        "Your program's answers are right, but it does not ask for input in the way that was expected.";
      return [{ code: "format", message, hint, case: name, ...shown }];
    }
    if (seen.pause !== undefined && expected.pause === undefined) {
      const message = `Your program waits for a key before it ends: ${code(seen.pause.trim())}.`;
      return [{ code: "format", message, hint: "Take out that last read.", case: name }];
    }
  }
  return [];
}

/** One case with the right numbers may be chance. Two or more suggest that only a label is wrong. */
const FEWEST_CASES_FOR_NOTE = 2;

/** Asks for a review when one wrong label, such as "Sum: 7" for "Total: 7", fails every case that computes a number. */
export function wordingNotes(trials: readonly Judged[], { options }: CompareContext): Note[] {
  const numbers = ({ turns }: Transcript): string[] =>
    splitTurns(turns, options).flatMap(({ answers }) => answers.flatMap(numbersIn));
  const worksOutNumbers = ({ input, expected }: Judged): boolean => {
    const typed = "input" in input ? input.input.flatMap(numbersIn) : undefined;
    return (
      typed !== undefined && expected !== undefined && numbers(expected).some((each) => !typed.includes(each))
    );
  };
  const failsOnWords = ({ findings: [finding], seen, expected }: Judged): boolean =>
    finding?.code === "wrong-output" &&
    finding.topic === undefined &&
    expected !== undefined &&
    sameLines(numbers(expected), numbers(seen), options);
  const computing = trials.filter(worksOutNumbers);
  if (computing.length < FEWEST_CASES_FOR_NOTE || !computing.every(failsOnWords)) return [];
  const text =
    "Every number that the program works out is right, but the text round them fails all those cases.";
  return [{ text, staffOnly: true, needsReview: true }];
}
