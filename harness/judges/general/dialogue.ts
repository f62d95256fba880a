import { sameLines } from "./lines.js";
import type { Exchange, Seen } from "./play.js";
import { addsAnswer, type Rules, tellsSomething, type Verdict } from "./prompts.js";
import { type Speech, speechesOf } from "./speech.js";
import { compareTurn, worst } from "./turn.js";

export interface Comparison {
  /** The model's turns and the student's, in step. */
  expected: Exchange[];
  actual: Exchange[];
  /** One for each turn after which both programs do the same: wait, or end. */
  verdicts: Verdict[];
  /** Set if the student's program asks for more or fewer lines than the model. */
  asksFor?: "more" | "fewer";
}

export function compareDialogue(model: Seen, seen: Seen, rules: Rules): Comparison {
  const { options } = rules;
  const differAtEnd = metEnd(model) !== metEnd(seen);
  const inStep = (run: Seen): Exchange[] => (differAtEnd ? withoutSilentEnd(run, rules) : run.turns);
  const [expected, actual] = [inStep(model), inStep(seen)];
  const [wanted, found] = [speechesOf(expected, options), speechesOf(actual, options)];
  const shared = wanted.length === found.length ? wanted.length : Math.min(wanted.length, found.length) - 1;
  const verdicts = wanted.slice(0, shared).map((speech, index) => compareTurn(speech, found[index]!, rules));
  if (wanted.length === found.length && worst(verdicts) !== "wrong") return { expected, actual, verdicts };

  if (seen.ending.kind === "finished" && differsOnlyInTiming(wanted, found, rules)) {
    const isConversation = wanted.some(({ prompt }) => prompt.length > 0);
    return { expected, actual, verdicts: [verdicts[0]!, isConversation ? "reworded" : "same"] };
  }
  if (wanted.length === found.length) return { expected, actual, verdicts };
  return { expected, actual, verdicts, asksFor: found.length > wanted.length ? "more" : "fewer" };
}

function metEnd({ turns }: Seen): boolean {
  return turns.some(({ typed }) => typed === null);
}

/** To look for more input without asking for any, and cope when there is none, shows nowhere on the screen. */
function withoutSilentEnd({ turns, ending }: Seen, { options }: Rules): Exchange[] {
  const [atEnd, last] = turns.slice(-2);
  if (atEnd?.typed !== null || ending.kind !== "finished") return turns;
  const hasPrompt = speechesOf(turns, options).at(-2)!.prompt.length > 0;
  return hasPrompt ? turns : [...turns.slice(0, -2), { printed: atEnd.printed + last!.printed }];
}

/** One program answers line by line, the other after reading everything, and the answers are the same. */
function differsOnlyInTiming(
  wanted: readonly Speech[],
  found: readonly Speech[],
  { options, habits }: Rules,
): boolean {
  const answers = (speeches: readonly Speech[]): string[] =>
    speeches.slice(1).flatMap((speech) => speech.answers);
  const hasPrompts = wanted.some(({ prompt }) => prompt.length > 0);
  const promptOf = (speech: Speech | undefined): string => speech?.prompt.join(" ") ?? "";
  return (
    habits.model.answersLast !== habits.student.answersLast &&
    !(hasPrompts && options.prompts === "exact") &&
    wanted.length > 1 &&
    found.length >= wanted.length &&
    found.slice(wanted.length - 1).every(({ prompt }) => prompt.length === 0) &&
    !wanted.some((speech) => tellsSomething(speech, habits.model)) &&
    !found.some((speech, index) => addsAnswer(promptOf(wanted[index]), promptOf(speech), habits.model)) &&
    sameLines(answers(wanted), answers(found), options)
  );
}
