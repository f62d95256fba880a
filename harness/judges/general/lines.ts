import { pairUp } from "../../support/lists.js";
import type { GeneralOptions } from "./input.js";

const NUMBER = /-?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?/gi;

/** Splits output into lines. Blank ones are dropped unless spacing is exact. */
export function linesOf(printed: string, { spacing }: GeneralOptions): string[] {
  const lines = printed === "" ? [] : printed.replace(/\r?\n$/, "").split(/\r?\n/);
  return spacing === "exact" ? lines : lines.filter((line) => line.trim() !== "");
}

export function sameLines(
  expected: readonly string[],
  actual: readonly string[],
  options: GeneralOptions,
): boolean {
  return (
    expected.length === actual.length && pairUp(expected, actual).every((pair) => sameLine(...pair, options))
  );
}

/** Whether `longer` is `shorter` with lines put in. */
export function addsLines(
  longer: readonly string[],
  shorter: readonly string[],
  options: GeneralOptions,
): boolean {
  let matched = 0;
  for (const line of longer) {
    const next = shorter[matched];
    if (next !== undefined && sameLine(next, line, options)) matched++;
  }
  return matched === shorter.length && longer.length > shorter.length;
}

/** Whole lines are compared, and whole numbers within them, so `42` never matches `1420`. */
export function sameLine(expected: string, actual: string, options: GeneralOptions): boolean {
  if (expected === actual) return true;
  const [wanted, found] = [prepared(expected, options), prepared(actual, options)];
  return (
    wanted.text === found.text &&
    wanted.numbers.every((each, i) => sameNumber(each, found.numbers[i] ?? "", options))
  );
}

export function numbersIn(line: string): string[] {
  return line.match(NUMBER) ?? [];
}

export function sameNumber(expected: string, actual: string, { tolerance }: GeneralOptions): boolean {
  if (expected === actual || tolerance === undefined) return expected === actual;
  // Long integers that differ can round to one double.
  if (/^-?\d+$/.test(expected) && /^-?\d+$/.test(actual)) {
    return Math.abs(Number(BigInt(expected) - BigInt(actual))) <= tolerance;
  }
  return isWithin(Number(expected), Number(actual), tolerance);
}

/** A few units in the last place. Without it 0.31 is not within 0.01 of 0.3, as doubles give 0.010000000000000009. */
const ROUNDING_SLACK = 4 * Number.EPSILON;

export function isWithin(expected: number, actual: number, tolerance: number): boolean {
  return Math.abs(expected - actual) <= tolerance + ROUNDING_SLACK * Math.abs(expected);
}

/** A line this long is slow to prepare, and may be compared with every line of the other side. */
const LONG_LINE = 1000;
/** Bounds the memory that they take. */
const MOST_LONG_LINES_KEPT = 32;
const longLines = new WeakMap<GeneralOptions, Map<string, PreparedLine>>();

/** A line as it is compared. With a tolerance, its numbers are taken out of its text. */
interface PreparedLine {
  text: string;
  numbers: string[];
}

function prepared(line: string, options: GeneralOptions): PreparedLine {
  const known =
    line.length < LONG_LINE ? undefined : (longLines.get(options) ?? new Map<string, PreparedLine>());
  const kept = known?.get(line);
  if (kept) return kept;
  const text = normalised(line, options);
  const result =
    options.tolerance === undefined
      ? { text, numbers: [] }
      : { text: text.replace(NUMBER, "0"), numbers: numbersIn(text) };
  if (known)
    longLines.set(
      options,
      (known.size < MOST_LONG_LINES_KEPT ? known : new Map<string, PreparedLine>()).set(line, result),
    );
  return result;
}

/** The same for lines that count as the same, apart from their numbers' tolerance. */
export function lineKey(line: string, options: GeneralOptions): string {
  const { text, numbers } = prepared(line, options);
  return [text, ...numbers.map(Number)].join("\n");
}

function normalised(line: string, { spacing, ignoreCase }: GeneralOptions): string {
  const text = ignoreCase ? line.toLowerCase() : line;
  switch (spacing) {
    case "exact":
      return text;
    case "trim":
      return text.trimEnd();
    case "collapse":
      return text.trim().replace(/\s+/g, " ");
    case "ignore":
      // `1 23` and `12 3` are different numbers, however they are spaced.
      return text.replace(/\s+/g, " ").replace(/(?<!\d) | (?!\d)/g, "");
  }
}

/** A line's words and numbers, in small letters. */
export function tokensOf(line: string): string[] {
  return line.toLowerCase().match(/-?\d+(?:\.\d+)?|\p{L}+/gu) ?? [];
}
