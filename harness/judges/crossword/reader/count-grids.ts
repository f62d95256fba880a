import { GRID_SIZE } from "../../../../reference/crossword/grid.js";
import { range, sum } from "../../../support/lists.js";
import { isLetterAt } from "./block.js";
import { pageOf } from "./page.js";
import { isTightProse } from "./prose.js";

// These bound the cost of reading a file. Both ends together fill one page.
const PAGE_LINES = 300;
const LONGEST_TEXT = 100_000;
/** A lone word with this many letterless lines above it lies in a frame. Spacing between messages is less. */
const BLANK_ROWS_ABOVE = 5;

/**
 * How many grids a saved transcript holds. Its words are unknown, so a grid is any stretch of lines between
 * messages in which a word runs down, or that is a lone word in a frame. For example, three lines with
 * `c`, `a` and `t` in one column are a grid, and the line "Test 2:" ends it.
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
  const lineAt = (index: number): string => lines[index] ?? "";
  const mayBeRow = (line: string): boolean =>
    /[a-z]/.test(line) && !/[a-z]{2}[:,'"(=]|[a-z]{2} [a-z]{2,} [a-z]{2}|^>>>/.test(line);
  const isPlainRow = (line: string): boolean => mayBeRow(line) && !isTightProse(line, [], true);
  // A test may use a word such as "puzzle". Its row is no message if a word runs down through it, away from the margin.
  const isCrossed = (index: number): boolean =>
    [...lineAt(index).matchAll(/[a-z]/g)].some(
      ({ index: x }) =>
        x > 0 && [index - 1, index + 1].every((at) => isPlainRow(lineAt(at)) && isLetterAt(lineAt(at), x)),
    );
  const isRow = (index: number): boolean =>
    isPlainRow(lineAt(index)) || (mayBeRow(lineAt(index)) && isCrossed(index));
  const frameHeight = (index: number): number => {
    const differs = (line: string): boolean => line.length !== lineAt(index).length;
    const end = lines.findIndex((line, at) => at > index && differs(line));
    return (end < 0 ? lines.length : end) - lines.slice(0, index).findLastIndex(differs) - 1;
  };
  // Two clusters of letters in one frame are one faulty grid, unless the frame is tall enough for two.
  const sharesFrame = ([top = 0]: readonly number[], index: number): boolean =>
    index - top < GRID_SIZE - 1 &&
    lineAt(top).length >= GRID_SIZE &&
    frameHeight(top) < 2 * GRID_SIZE &&
    lines
      .slice(top, index + 1)
      .every((line, at) => line.length === lineAt(top).length && (isBlank(line) || isRow(top + at)));
  const isBlank = (line: string | undefined): boolean => line !== undefined && !/[a-z]/.test(line);
  const groups: number[][] = [];
  for (const index of range(lines.length).filter(isRow)) {
    const group = groups.at(-1) ?? [];
    const last = group.at(-1);
    // One line without letters may be a rule between rows, if the rows are all that far apart.
    const isRuled = last === index - 2 && isBlank(lines[index - 1]) && !group.includes(index - 3);
    if (last === index - 1 || isRuled || (last !== undefined && sharesFrame(group, index))) group.push(index);
    else groups.push([index]);
  }
  const runsDown = (group: readonly number[]): boolean =>
    group
      .slice(2)
      .some((index, at) =>
        [...lineAt(index).matchAll(/[a-z]/g)].some(({ index: x }) =>
          group.slice(at, at + 2).every((above) => isLetterAt(lineAt(above), x)),
        ),
      );
  const isFramed = ([first = 0]: readonly number[]): boolean =>
    range(BLANK_ROWS_ABOVE).every((offset) => isBlank(lines[first - 1 - offset]));
  const isSpaced = (group: readonly number[]): boolean =>
    group.some((index) => /([a-z][ |]{1,3}){3}[a-z]/.test(lineAt(index)) && !/[a-z]{2}/.test(lineAt(index)));
  return groups.filter((group) => runsDown(group) || isFramed(group) || isSpaced(group)).length;
}
