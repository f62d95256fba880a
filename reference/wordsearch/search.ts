import type { Cell } from "../crossword/grid.js";
import type { Board } from "./board.js";

export function cellsOf(board: Board): Cell[] {
  return board.flatMap((text, row) => text.split("").map((_, col) => ({ row, col })));
}

export function sameCell(a: Cell, b: Cell): boolean {
  return a.row === b.row && a.col === b.col;
}

export function areNeighbours(a: Cell, b: Cell): boolean {
  return Math.max(Math.abs(a.row - b.row), Math.abs(a.col - b.col)) === 1;
}

/** Whether a path may go on to a cell. */
export type StepRule = (path: readonly Cell[], next: Cell) => boolean;

/** The handout's rule: start anywhere, move to a neighbour, and use no cell twice. */
export const legalStep: StepRule = (path, next) =>
  path.length === 0 || (areNeighbours(path.at(-1)!, next) && !path.some((cell) => sameCell(cell, next)));

/** Every path that spells the word, ignoring case, in reading order. */
export function* findPaths(board: Board, word: string, mayStep: StepRule = legalStep): Generator<Cell[]> {
  const cells = cellsOf(board);
  const letters = board.join("").toUpperCase();
  const wanted = word.toUpperCase();
  function* extend(path: Cell[]): Generator<Cell[]> {
    if (path.length === wanted.length) {
      yield path;
      return;
    }
    const letter = wanted[path.length]!;
    for (let index = letters.indexOf(letter); index >= 0; index = letters.indexOf(letter, index + 1)) {
      if (mayStep(path, cells[index]!)) yield* extend([...path, cells[index]!]);
    }
  }
  if (wanted !== "" && wanted.length <= 4 * cells.length) yield* extend([]);
}

export function findPath(board: Board, word: string, mayStep: StepRule = legalStep): Cell[] | undefined {
  for (const path of findPaths(board, word, mayStep)) return path;
  return undefined;
}
