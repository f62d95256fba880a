import fc from "fast-check";
import { VOCABULARY } from "../../../harness/judges/crossword/vocabulary.js";

export const wordList = fc.uniqueArray(fc.constantFrom(...VOCABULARY), { minLength: 1, maxLength: 14 });

export const layout = fc.record({
  blank: fc.constantFrom(" ", " ", ".", "_", "-", "#", "0", "·"),
  gap: fc.constantFrom("", " ", "  ", "|", " | ", "\t", ", "),
  left: fc.constantFrom("", "", "|", "| ", "{", "   "),
  right: fc.constantFrom("", "", "|", " |", "}"),
  label: fc.constantFrom(
    "none",
    "none",
    "glued left",
    "padded left",
    "glued right",
    "spaced right",
    "last digit twice",
  ),
  rule: fc.constantFrom("", "", "=", "+~"),
  ruledRows: fc.boolean(),
  ruler: fc.boolean(),
  shape: fc.constantFrom("whole", "whole", "whole", "trimmed", "cropped", "lists"),
  upper: fc.boolean(),
  title: fc.constantFrom("", "Here is the puzzle:", "C R O S S W O R D"),
  messages: fc.constantFrom("before", "after", "bare before", "bare after"),
});

export type Layout = typeof layout extends fc.Arbitrary<infer Value> ? Value : never;

/** Prints a grid in a made-up style. */
export function draw(grid: string[], skipped: { word: string; reason: string }[], style: Layout) {
  const { blank, gap, left, right, label, rule, shape } = style;
  let rows = grid.map((row) => (style.upper ? row.toUpperCase() : row));
  if (shape === "cropped") {
    rows = rows.filter((row) => row.trim());
    const margin = Math.min(...rows.map((row) => row.search(/\S/)));
    const end = Math.max(...rows.map((row) => row.trimEnd().length));
    rows = rows.map((row) => row.slice(margin, end));
  }
  const lines = rows.map((row, n) => {
    const cells = row.split("").map((cell) => (cell === " " ? blank : cell));
    const text =
      shape === "lists"
        ? `[${cells.map((cell) => (cell === "0" ? cell : `'${cell}'`)).join(", ")}]`
        : left + cells.join(gap) + right;
    const labelled = {
      none: text,
      "last digit twice": `${n % 10}${text}${n % 10}`,
      "glued left": n + text,
      "padded left": `${String(n).padStart(2)} ${text}`,
      "glued right": text + n,
      "spaced right": `${text} ${n}`,
    }[shape === "cropped" ? "none" : label];
    return shape === "trimmed" ? labelled.trimEnd() : labelled;
  });
  const border = rule ? [rule.repeat(Math.ceil(lines[0]!.length / rule.length) + 3)] : [];
  const body = style.ruledRows ? lines.flatMap((line) => [line, ...border]) : [...lines, ...border];
  const ruler = style.ruler
    ? [
        ` ${"0123456789"
          .repeat(2)
          .split("")
          .join(gap === "" ? "" : " ")}`,
      ]
    : [];
  const messages = skipped.map(({ word, reason }) =>
    style.messages.startsWith("bare") ? word : `${word}: ${reason}`,
  );
  const [before, after] = style.messages.endsWith("before") ? [messages, []] : [[], messages];
  return [...before, ...(style.title ? [style.title] : []), ...ruler, ...border, ...body, ...after, ""].join(
    "\n",
  );
}
