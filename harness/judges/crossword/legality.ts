import type { Grid, Letter, Placement } from "../../../reference/crossword/grid.js";

/** Wider than any line that is read, so that each cell has a number of its own. */
const KEY_STRIDE = 8192;

export interface Legality {
  isLegal: boolean;
  /** The runs of two or more letters that are listed words. */
  placed: Placement[];
  /** The runs that are not, or that occur more often than listed. A lone unlisted letter counts too. */
  strays: Placement[];
  /** The letters that are not joined to the largest group. */
  unconnected: Letter[];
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
  const unconnected = groupsOf(grid)
    .sort((a, b) => b.length - a.length)
    .slice(1)
    .flat();
  return { isLegal: strays.length === 0 && unconnected.length === 0, placed, strays, unconnected };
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
  const keyOf = (row: number, col: number): number => row * KEY_STRIDE + col;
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
