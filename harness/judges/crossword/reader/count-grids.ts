import { range, sum } from "../../../support/lists.js";
import { pageOf } from "./page.js";
import { isTightProse } from "./prose.js";

const PAGE_LINES = 300;
const LONGEST_TEXT = 100_000;

/**
 * How many grids a saved transcript holds. Its words are unknown, so a grid is any stretch of lines between
 * messages in which a word runs down, or that is a lone word in a frame.
 */
export function countGrids(text: string): number {
  // A page holds only so many lines, so a long file is read at both ends.
  const lines = text.split("\n");
  const parts =
    lines.length > 2 * PAGE_LINES ? [lines.slice(0, PAGE_LINES), lines.slice(-PAGE_LINES)] : [lines];
  const pages = parts.map((part) => pageOf(part.join("\n").slice(-LONGEST_TEXT), []));
  return sum(
    pages.map((page) =>
      Math.max(...[" ", ""].map((label) => countIn(page.map((line) => line.replace(/\d/g, label))))),
    ),
  );
}

function countIn(lines: readonly string[]): number {
  const isRow = (line: string): boolean =>
    /[a-z]/.test(line) &&
    !isTightProse(line, [], true) &&
    !/[a-z]{2}[:,'"(=]|[a-z]{2} [a-z]{2,} [a-z]{2}|^>>>/.test(line);
  const isBlank = (line: string | undefined): boolean => line !== undefined && !/[a-z]/.test(line);
  const groups: number[][] = [];
  for (const [index, line] of lines.entries()) {
    if (!isRow(line)) continue;
    const last = groups.at(-1)?.at(-1);
    // One line without letters may be a rule between rows, if the rows are all that far apart.
    const isRuled = last === index - 2 && isBlank(lines[index - 1]) && !groups.at(-1)!.includes(index - 3);
    if (last === index - 1 || isRuled) groups.at(-1)!.push(index);
    else groups.push([index]);
  }
  const runsDown = (group: readonly number[]): boolean =>
    group
      .slice(2)
      .some((index, at) =>
        [...lines[index]!.matchAll(/[a-z]/g)].some(({ index: x }) =>
          [group[at]!, group[at + 1]!].every((above) => /[a-z]/.test(lines[above]![x] ?? "")),
        ),
      );
  const isFramed = ([first = 0]: readonly number[]): boolean =>
    range(5).every((offset) => isBlank(lines[first - 1 - offset]));
  const isSpaced = (group: readonly number[]): boolean =>
    group.some((index) => /([a-z][ |]{1,3}){3}[a-z]/.test(lines[index]!) && !/[a-z]{2}/.test(lines[index]!));
  return groups.filter((group) => runsDown(group) || isFramed(group) || isSpaced(group)).length;
}
