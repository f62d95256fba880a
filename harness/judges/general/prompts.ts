import { type Habits, type Manner, promptWording } from "./habits.js";
import type { GeneralOptions } from "./input.js";
import { numbersIn, sameLine, sameNumber, tokensOf } from "./lines.js";
import { looksLikePrompt, remarkIn, type Speech, wordingOf } from "./speech.js";

/** `reworded`: only wording differs. `unclear`: it may be wording or a wrong answer, and a person must say. */
export type Verdict = "same" | "reworded" | "unclear" | "wrong";

export interface Rules {
  options: GeneralOptions;
  habits: Habits;
}

/** Judges what a student printed in the place of the model's prompt. Any answer inside a prompt still counts. */
export function comparePrompt(
  expected: Speech,
  lines: readonly string[],
  { options, habits }: Rules,
): Verdict {
  const [wanted, found] = [expected.prompt.join(" "), lines.join(" ")];
  if (sameLine(wanted, found, options)) return "same";
  if (options.prompts === "exact") return "wrong";

  const wording = promptWording(expected);
  const said = wordingOf(found, expected.heard);
  const rivals = habits.model.rivals.get(wording) ?? new Map<string, string>();
  if (!showsResults(expected, found, habits.model, options) || addsAnswer(wanted, found, habits.model))
    return "wrong";

  const remark = tellingRemark(expected, habits.model);
  const says = (words: string): boolean => words !== "" && ` ${said} `.includes(` ${words} `);
  const otherRemarks = [...rivals.values()].filter((other) => !` ${wording} `.includes(` ${other} `));
  if (otherRemarks.some(says)) return "wrong";
  if (remark !== "" && !says(remark))
    return said === "" || `${remark} ${said}` === wording ? "wrong" : "unclear";
  if (said === wording && !countsAlike(wanted, found)) return "unclear";
  // The model's other question, in this place. A student who asks both has mixed them up.
  if (said !== "" && rivals.has(said)) return habits.student.prompts.has(wording) ? "wrong" : "unclear";
  return "reworded";
}

/** Whether a prompt of the model's holds something that depends on the input. */
export function tellsSomething(speech: Speech, model: Manner): boolean {
  return tellingRemark(speech, model) !== "" || (model.results.get(promptWording(speech))?.size ?? 0) > 0;
}

function tellingRemark(speech: Speech, model: Manner): string {
  const remark = wordingOf(remarkIn(speech.prompt.join(" ")), speech.heard);
  const rivals = [...(model.rivals.get(promptWording(speech))?.values() ?? [])];
  return speech.heard.length > 0 && rivals.some((other) => other !== remark) ? remark : "";
}

function showsResults(expected: Speech, found: string, model: Manner, options: GeneralOptions): boolean {
  const prompt = expected.prompt.join(" ");
  // Numbers with no words round them, as from `print(total, end=" ")`, ask nothing.
  const isBare = !looksLikePrompt(prompt) && !/\p{L}/u.test(prompt);
  const slots = model.results.get(promptWording(expected));
  const isResult = (slot: number): boolean => isBare || slots?.has(slot) === true;
  // In the model's own wording each number has its place. In other words, the results need only come in order.
  const isWordedAlike = wordingOf(found) === wordingOf(prompt);
  const results = numbersIn(prompt).filter((_, slot) => isResult(slot));
  let matched = 0;
  for (const each of numbersIn(found).filter((_, slot) => !isWordedAlike || isResult(slot))) {
    if (matched < results.length && sameNumber(results[matched]!, each, options)) matched++;
  }
  return matched === results.length;
}

/** To count from 0 is a matter of wording. Any other change of number may be a wrong result. */
function countsAlike(wanted: string, found: string): boolean {
  const numbers = numbersIn(found).map(Number);
  return numbersIn(wanted).every((each, slot) => [0, 1].includes(Number(each) - numbers[slot]!));
}

/** Whether an answer that the model gives elsewhere was printed on the prompt's line, or in its place. */
export function addsAnswer(wanted: string, line: string, model: Manner): boolean {
  // The 2 of "2. Name:" numbers the question.
  const found = line.replace(/^\W*\d+[.)\]:]\s/, "");
  const [ending, tokens] = [tokensOf(wanted), tokensOf(found)];
  const endsAlike = ending.length > 0 && tokens.slice(-ending.length).join(" ") === ending.join(" ");
  const added = endsAlike ? tokens.slice(0, -ending.length).join(" ") : remarkIn(found);
  const wording = wordingOf(added);
  return wording !== "" && wording !== wordingOf(remarkIn(wanted)) && model.answers.has(wording);
}
