import type { Finding, Note } from "../../core/finding.js";
import type { JudgedTrial } from "../../core/judge.js";
import { describeDialogue } from "./assess-dialogue.js";
import { compareDialogue } from "./dialogue.js";
import { code, dialogueEvidence } from "./evidence.js";
import type { GeneralInput } from "./input.js";
import { numbersIn, sameLines } from "./lines.js";
import type { Seen } from "./play.js";
import type { Rules } from "./prompts.js";
import { speechesOf } from "./speech.js";

type Judged = JudgedTrial<GeneralInput, Seen>;

/** Wording is charged once, however many cases show it, and is shown from a public case if any has it. */
export function wordingFindings(trials: readonly Judged[], rules: Rules): Finding[] {
  if (rules.options.prompts === "ignore") return [];
  const passed = trials.filter(({ findings }) => findings.length === 0);
  for (const { name, input, seen, expected } of passed.toSorted(
    (a, b) => Number(a.hidden) - Number(b.hidden),
  )) {
    if (!("input" in input) || !expected) continue;
    const comparison = compareDialogue(expected, seen, rules);
    const index = comparison.verdicts.indexOf("reworded");
    const hint = "Copy the wording and the order from the handout.";
    if (index >= 0) {
      const shown = {
        input: describeDialogue(input),
        evidence: [dialogueEvidence(comparison, index, rules.options)],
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

/** One mistyped label fails every case. That is the rule, but a person should see it before the student does. */
export function wordingNotes(trials: readonly Judged[], { options }: Rules): Note[] {
  const numbers = ({ turns }: Seen): string[] =>
    speechesOf(turns, options).flatMap(({ answers }) => answers.flatMap(numbersIn));
  const worksOutNumbers = ({ input, expected }: Judged): boolean => {
    const typed = "input" in input ? input.input.flatMap(numbersIn) : undefined;
    return typed !== undefined && numbers(expected!).some((each) => !typed.includes(each));
  };
  const failsOnWords = ({ findings: [finding], seen, expected }: Judged): boolean =>
    finding?.code === "wrong-output" &&
    finding.topic === undefined &&
    sameLines(numbers(expected!), numbers(seen), options);
  const telling = trials.filter(worksOutNumbers);
  if (telling.length < 2 || !telling.every(failsOnWords)) return [];
  const text =
    "Every number that the program works out is right, but the text round them fails all those cases.";
  return [{ text, staffOnly: true, needsReview: true }];
}
