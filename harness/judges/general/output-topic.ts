import { firstDifferingLine } from "./evidence.js";
import type { GeneralOptions } from "./input.js";
import { wordingOf } from "./split-turn.js";

/** A label is a few words. A longer run of them is the answer itself. */
const MOST_LABEL_WORDS = 4;
const LONGEST_LABEL = 200;

/**
 * Tells unrelated wrong outputs apart by the label of the line that is wrong. "Total: 8" for "Total: 7" is the fault
 * "total", whatever the numbers, and "Mean: 2" for "Mean: 3" is another. An answer with no label, such as "yes" for
 * "no", has no topic.
 */
export function outputTopic(
  expected: readonly string[],
  actual: readonly string[],
  typed: readonly string[],
  options: GeneralOptions,
): string | undefined {
  const { wanted, found } = firstDifferingLine(expected, actual, options);
  if (wanted === undefined) return "extra output";
  const wordsOf = (line: string): string[] => wordingOf(line.slice(0, LONGEST_LABEL), typed).split(" ");
  const words = wordsOf(wanted);
  const labelled = /^[^:=]*(?=[:=])/.exec(wanted)?.[0];
  const firstWord = words.findIndex(isWord);
  const fixed = words.slice(Math.max(0, firstWord));
  const firstValue = fixed.findIndex((word) => !isWord(word));
  // With no number and no colon, the label is what both lines start with: the "grade" of "Grade B" for "Grade A".
  const others = found === undefined ? undefined : wordsOf(found).slice(Math.max(0, firstWord));
  const shared = others && fixed.findIndex((word, index) => word !== others[index]);
  const isSentence = fixed.length > 1 || /[.!]\s*$/.test(wanted);
  const length =
    firstValue >= 0
      ? firstValue
      : shared !== undefined && shared >= 0
        ? shared
        : isSentence
          ? fixed.length
          : 0;
  const label = labelled === undefined ? fixed.slice(0, length) : wordsOf(labelled).filter(isWord);
  return label.slice(0, MOST_LABEL_WORDS).join(" ") || undefined;
}

function isWord(token: string): boolean {
  return /^\p{L}/u.test(token);
}
