import type { Cell, Grid, Letter, Placement } from "../../../reference/crossword/grid.js";

export interface Legality {
  isLegal: boolean;
  /** The runs of two or more letters that are listed words. */
  placed: Placement[];
  /** The runs that are not, or that occur more often than listed. A lone unlisted letter counts too. */
  strays: Placement[];
  /** The letters that do not hang together with the largest group. */
  adrift: Letter[];
}

export function checkLegality(grid: Grid, words: readonly string[]): Legality {
  const unused = [...words];
  const placed: Placement[] = [];
  const strays: Placement[] = [];
  for (const run of runsOf(grid)) {
    const index = unused.indexOf(run.word);
    if (index >= 0) unused.splice(index, 1);
    (index >= 0 ? placed : strays).push(run);
  }
  const [only] = grid.size === 1 ? grid.letters() : [];
  if (only && !words.includes(only.letter)) strays.push({ ...only, word: only.letter, direction: "across" });
  const adrift = groupsOf(grid)
    .sort((a, b) => b.length - a.length)
    .slice(1)
    .flat();
  return { isLegal: strays.length === 0 && adrift.length === 0, placed, strays, adrift };
}

function runsOf(grid: Grid): Placement[] {
  const runs: Placement[] = [];
  for (const { row, col } of grid.letters()) {
    for (const direction of ["across", "down"] as const) {
      const at = (index: number): string | undefined =>
        direction === "down" ? grid.at(row + index, col) : grid.at(row, col + index);
      if (at(-1) || !at(1)) continue;
      let word = "";
      while (at(word.length)) word += at(word.length);
      runs.push({ word, row, col, direction });
    }
  }
  return runs;
}

function groupsOf(grid: Grid): Letter[][] {
  const keyOf = (row: number, col: number): number => row * 8192 + col;
  const left = new Map(grid.letters().map((letter) => [keyOf(letter.row, letter.col), letter]));
  const groups: Letter[][] = [];
  for (const [key, first] of left) {
    const group = [first];
    left.delete(key);
    for (const { row, col } of group) {
      for (const next of [
        keyOf(row - 1, col),
        keyOf(row + 1, col),
        keyOf(row, col - 1),
        keyOf(row, col + 1),
      ]) {
        const letter = left.get(next);
        if (letter && left.delete(next)) group.push(letter);
      }
    }
    groups.push(group);
  }
  return groups;
}

/** A rectangle of cells. */
export interface Box extends Cell {
  height: number;
  width: number;
}

export function boxRound(cells: readonly Cell[]): Box {
  let [top, left, bottom, right] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { row, col } of cells) {
    top = Math.min(top, row);
    left = Math.min(left, col);
    bottom = Math.max(bottom, row);
    right = Math.max(right, col);
  }
  return { row: top, col: left, height: bottom - top + 1, width: right - left + 1 };
}

export function inset({ row, col, height, width }: Box, margin: number): Box {
  return { row: row + margin, col: col + margin, height: height - 2 * margin, width: width - 2 * margin };
}
