import { numbersIn, sameLine, sameLines, tokensOf } from "./lines.js";
import { comparePrompt, type Rules, type Verdict } from "./prompts.js";
import { remarkIn, type Speech, wordingOf } from "./speech.js";

const BEST_FIRST: readonly Verdict[] = ["same", "reworded", "unclear", "wrong"];

export function worst(verdicts: readonly Verdict[]): Verdict {
  return BEST_FIRST.findLast((verdict) => verdicts.includes(verdict)) ?? "same";
}

/** Compares one turn. Both programs wait for input after it, or both end. */
export function compareTurn(expected: Speech, actual: Speech, rules: Rules): Verdict {
  const { options, habits } = rules;
  const all = ({ answers, prompt }: Speech): string[] => [...answers, ...prompt];
  if (sameLines(all(expected), all(actual), options)) return "same";
  if (!expected.waits || options.prompts === "exact") return "wrong";
  const [wanted, found] = [without(habits.model.menu, expected), without(habits.student.menu, actual)];
  if (expected.heard.length === 0) return compareOpening(wanted, all(actual), rules);
  const verdict = compareWaiting(expected, actual, rules);
  return verdict === "wrong" ? worst(["reworded", compareWaiting(wanted, found, rules)]) : verdict;
}

function without(menu: readonly string[], speech: Speech): Speech {
  const start = speech.answers.length - menu.length;
  const hasMenu = menu.every((line, index) => speech.answers[start + index] === line);
  return hasMenu ? { ...speech, answers: speech.answers.slice(0, start) } : speech;
}

function compareWaiting(expected: Speech, actual: Speech, rules: Rules): Verdict {
  const { options, habits } = rules;
  const count = expected.answers.length;
  const { answers, prompt } = actual.answers.length < count ? splitPrompt(expected, actual) : actual;
  if (!sameLines(expected.answers, answers.slice(0, count), options)) return "wrong";

  // One more line may be the student's prompt, or a remark that the model makes inside its own.
  const extra = answers.slice(count);
  const remark = remarkIn(expected.prompt.join(" "));
  const standsIn = (line: string): boolean =>
    expected.prompt.some((each) => sameLine(each, line, options)) ||
    (remark !== "" && tokensOf(line).join(" ") === tokensOf(remark).join(" ")) ||
    (prompt.flatMap(tokensOf).length === 0 &&
      expected.prompt.length > 0 &&
      numbersIn(line).length <= numbersIn(expected.prompt.join(" ")).length &&
      !habits.model.answers.has(wordingOf(line)));
  if (extra.length > 1 || !extra.every(standsIn)) return "wrong";
  const verdict = comparePrompt(expected, [...extra, ...prompt], rules);
  return answers === actual.answers ? verdict : worst([verdict, "reworded"]);
}

/** Recovers a last answer that shares the prompt's line. It must end a sentence, or precede the model's prompt. */
function splitPrompt(expected: Speech, actual: Speech): Speech {
  const answer = expected.answers.at(-1)!.trimEnd();
  const [line = "", ...more] = actual.prompt;
  const rest = line.slice(answer.length);
  const isWhole = /[.!]$/.test(answer) && /^(\s|$)/.test(rest);
  if (!line.startsWith(answer) || !(isWhole || rest.trim() === expected.prompt.join(" ").trim()))
    return actual;
  return { ...actual, answers: [...actual.answers, answer], prompt: [rest.trim(), ...more] };
}

/** What comes before any input is the same in every case, so a greeting must not fail them all. */
function compareOpening(expected: Speech, lines: readonly string[], { options }: Rules): Verdict {
  const said = new Set(lines.flatMap(tokensOf));
  const verdicts = expected.answers.map((line): Verdict => {
    if (lines.some((other) => sameLine(line, other, options))) return "same";
    const tokens = tokensOf(line);
    if (tokens.some((token) => /\d/.test(token) && !said.has(token))) {
      return lines.some((other) => wordingOf(other) === wordingOf(line)) ? "wrong" : "unclear";
    }
    const isRule = /^\s*([-=*#~_])\1*\s*$/.test(line);
    return isRule || tokens.filter((token) => said.has(token)).length * 2 > tokens.length
      ? "reworded"
      : "unclear";
  });
  return worst(["reworded", ...verdicts]);
}
