import type { Finding } from "../../core/finding.js";
import type { TextFile } from "../../core/program.js";
import { plural, shortened } from "../../support/words.js";
import { endingFinding } from "../ending.js";
import { compareDialogue, type Comparison } from "./dialogue.js";
import { code, dialogueEvidence, dialogueSoFar, firstDifference } from "./evidence.js";
import { hintFor } from "./hints.js";
import type { Dialogue } from "./input.js";
import { linesOf, sameLines } from "./lines.js";
import type { Exchange, Seen } from "./play.js";
import type { Rules } from "./prompts.js";
import { speechesOf } from "./speech.js";

const EMPTY_TEXT =
  /For input string: ""|empty String|StringIndexOutOfBounds.*(length 0|range: 0)|InputMismatch/;
const LINE_AFTER_TOKEN = /\.next(Int|Long|Double|Float|Boolean)?\(\)[^]{0,2000}?\.nextLine\(\)/;
const LEFTOVER_HINT =
  "Does a question go by with nothing typed? `nextInt()` and `nextDouble()` leave the end of their line unread, so the next `nextLine()` gives empty text.";

export function describeDialogue({ input }: Dialogue): string {
  const lines = input.map((line) => (line === "" ? "(empty line)" : line));
  return input.length === 0 ? "no input" : shortened(lines.join(" ⏎ "), 500);
}

export function assessDialogue(
  model: Seen,
  seen: Seen,
  sources: readonly TextFile[],
  rules: Rules,
): Finding | undefined {
  const comparison = compareDialogue(model, seen, rules);
  const { verdicts, asksFor } = comparison;
  const output = seen.turns.map(({ printed }) => printed).join("");
  const ending = endingFinding({ ending: seen.ending, output }, sources);
  // A program that is given no more input often crashes or spins. The cause is that it asked.
  const ranOutOfInput = asksFor === "more" && seen.turns.some(({ typed }) => typed === null);
  if (ending && !ranOutOfInput)
    return ending.code === "crash" ? withDialogue(ending, seen, sources, rules) : ending;

  const wrong = verdicts.indexOf("wrong");
  if (wrong >= 0) return wrongTurn(comparison, wrong, rules);
  if (asksFor) return wrongCount(comparison, rules);
  if (seen.ending.kind === "stopped" && model.ending.kind !== "stopped") {
    const message = "Your program goes on reading after the input has ended.";
    return {
      code: "wrong-output",
      topic: "more-input",
      message,
      hint: "Stop when there is no more to read.",
    };
  }
  const unclear = verdicts.indexOf("unclear");
  if (unclear < 0) return undefined;
  const finding = wrongTurn(comparison, unclear, rules);
  const hint = "This may be only a difference in wording, so a person will look at it.";
  return { ...finding, topic: "wording", hint, unsure: true };
}

/** What was read before a crash often explains it, as when a prompt goes by with nothing typed. */
function withDialogue(
  crash: Finding,
  { turns, ending }: Seen,
  sources: readonly TextFile[],
  { options }: Rules,
): Finding {
  if (turns.length < 2) return crash;
  const readsLeftover =
    EMPTY_TEXT.test(ending.detail ?? "") && sources.some(({ text }) => LINE_AFTER_TOKEN.test(text));
  return {
    ...crash,
    ...(readsLeftover && { hint: LEFTOVER_HINT }),
    evidence: [...(crash.evidence ?? []), dialogueSoFar(turns, options)],
  };
}

function wrongTurn(comparison: Comparison, index: number, { options }: Rules): Finding {
  const [wanted, found] = [comparison.expected, comparison.actual].map(
    (turns) => speechesOf(turns, options)[index]!,
  );
  const answersDiffer = !sameLines(wanted!.answers, found!.answers, options);
  const [expected, actual] = answersDiffer
    ? [wanted!.answers, found!.answers]
    : [wanted!.prompt, found!.prompt];
  return {
    code: "wrong-output",
    message: `${when(comparison.actual, index)} ${firstDifference(expected, actual, options)}.`,
    hint: hintFor(expected, actual, options),
    evidence: [dialogueEvidence(comparison, index, options)],
  };
}

function wrongCount(comparison: Comparison, { options }: Rules): Finding {
  const { expected, actual, verdicts, asksFor } = comparison;
  const index = verdicts.length;
  const lines = (turns: readonly Exchange[]): string =>
    plural(turns.filter(({ typed }) => typeof typed === "string").length, "line");
  const asked = linesOf((asksFor === "more" ? actual : expected)[index]!.printed, options).at(-1);
  const prompt = asked === undefined ? "" : ` (after ${code(asked.trim())})`;
  const [fault, hint] =
    asksFor === "more"
      ? [
          `waited for another line${prompt}. It should have ended, having read ${lines(expected)}`,
          "Does it ask for something extra, or does its loop go round once too often?",
        ]
      : [
          `ended, having read ${lines(actual)}. It should have waited for another${prompt}`,
          "Does it leave out a question, or does its loop stop too soon?",
        ];
  return {
    code: "wrong-output",
    topic: `${asksFor}-input`,
    message: `${when(actual, index)} ${fault}.`,
    hint,
    evidence: [dialogueEvidence(comparison, index, options)],
  };
}

function when(turns: readonly Exchange[], index: number): string {
  const typed = turns[index - 1]?.typed;
  if (typed === undefined) return "Your program";
  if (typed === null) return "When the input ended, your program";
  return `After ${typed === "" ? "an empty line" : code(typed)} was typed, your program`;
}
