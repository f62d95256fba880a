export const GRID_SIZE = 20;

export type Direction = "across" | "down";

export interface Cell {
  row: number;
  col: number;
}

/** A word with its first letter at a cell. */
export interface Placement extends Cell {
  word: string;
  direction: Direction;
}

export interface Letter extends Cell {
  letter: string;
}

export function lettersOf({ word, row, col, direction }: Placement): Letter[] {
  return word.split("").map((letter, index) => ({
    letter,
    row: direction === "down" ? row + index : row,
    col: direction === "across" ? col + index : col,
  }));
}

/** Letters on an unbounded plane, so that a layout can be studied before its edges are known. */
export class Grid {
  readonly #cells = new Map<number, Letter>();

  constructor(letters: Iterable<Letter> = []) {
    for (const letter of letters) this.#cells.set(keyOf(letter.row, letter.col), letter);
  }

  /** The number of filled cells. */
  get size(): number {
    return this.#cells.size;
  }

  at(row: number, col: number): string | undefined {
    return this.#cells.get(keyOf(row, col))?.letter;
  }

  /** The filled cells, in the order in which they were filled. */
  letters(): Letter[] {
    return [...this.#cells.values()];
  }

  place(placement: Placement): void {
    for (const letter of lettersOf(placement)) this.#cells.set(keyOf(letter.row, letter.col), letter);
  }

  /** One character per cell, from row 0 and column 0; a space is an empty cell. */
  rows(height = GRID_SIZE, width = GRID_SIZE): string[] {
    return Array.from({ length: height }, (_, row) =>
      Array.from({ length: width }, (__, col) => this.at(row, col) ?? " ").join(""),
    );
  }
}

function keyOf(row: number, col: number): number {
  return row * 8192 + col;
}
