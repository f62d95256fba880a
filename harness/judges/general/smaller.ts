import type { Json } from "../../support/json.js";
import type { GeneralInput } from "./input.js";

/** A list is cut into at most this many pieces, because each candidate costs a run of two programs. */
const MOST_CUTS = 16;
/** A line counts as this many characters, so fewer lines beat shorter ones: ["1000"] is smaller than ["1", "2"]. */
const LINE_WEIGHT = 1000;

export function sizeOf(input: GeneralInput): number {
  return "input" in input
    ? input.input.length * LINE_WEIGHT + input.input.join("").length
    : JSON.stringify(input.args).length;
}

/** Only leaves things out. A changed value could be one that the assignment rules out. */
export function smallerInputs(input: GeneralInput): GeneralInput[] {
  const candidates: GeneralInput[] =
    "input" in input
      ? fewerLines(input.input).map((lines) => ({ input: lines }))
      : input.args.flatMap((arg, i) =>
          smallerValues(arg).map((value) => ({ ...input, args: input.args.with(i, value) })),
        );
  const distinct = new Map(candidates.map((each) => [JSON.stringify(each), each]));
  return [...distinct.values()].sort((a, b) => sizeOf(a) - sizeOf(b));
}

function fewerLines(lines: readonly string[]): string[][] {
  const [first, ...rest] = lines;
  // If the first line is the number of lines after it, keep it true: ["2", "a", "b"] gives ["1", "b"].
  if (first === String(rest.length)) return cuts(rest).map((kept) => [String(kept.length), ...kept]);
  // The last line is often the one that ends the program.
  return [...cuts(lines.slice(0, -1)).map((kept) => [...kept, ...lines.slice(-1)]), ...cuts(lines)];
}

function smallerValues(value: Json): Json[] {
  if (Array.isArray(value)) return cuts(value);
  if (typeof value !== "string") return [];
  const words = value.split(" ");
  return words.length > 1
    ? cuts(words).map((kept) => kept.join(" "))
    : cuts(Array.from(value)).map((kept) => kept.join(""));
}

/** The list without each half, then without each quarter, and so on. "abcd" gives "cd", "ab", "bcd", "acd"… */
function cuts<Item>(items: readonly Item[]): Item[][] {
  const found: Item[][] = [];
  for (let size = Math.ceil(items.length / 2); size < items.length; size = Math.ceil(size / 2)) {
    if (items.length / size > MOST_CUTS) break;
    for (let start = 0; start < items.length; start += size) found.push(items.toSpliced(start, size));
    if (size === 1) break;
  }
  return found;
}
