import { type Board, BOARD_SIZE } from "../../../reference/wordsearch/board.js";
import { memoise } from "../../support/memoise.js";

/** A board as a program drew it. */
export interface Drawing {
  board: Board;
  /** For each row, the text before, between and after its letters. */
  gaps: string[][];
}

interface Row {
  letters: string;
  gaps: string[];
}

/** Boards of the wrong size are read too, so that the report can give the size. Two lone letters are just "Y / N". */
const MIN_ROW_CELLS = 3;
const MAX_ROW_CELLS = 2 * BOARD_SIZE;
/** No row of a board is this long, even with walls and colours. Skipping longer lines keeps reading quick. */
const MAX_BOARD_ROW_LENGTH = 200;
const MAX_CACHED_ROWS = 2000;
export const MAX_CACHED_TURNS = 1000;
/** A normal turn prints under 1,000 characters. */
export const MAX_CACHED_TURN_LENGTH = 2000;

/**
 * Every board in the text, however it is drawn: rows of equally many lone letters, with only ruled lines between them.
 * `| M | Z | N | G |`, `M Z N G` and `[M, Z, N, G]` are all the row MZNG.
 */
export function readBoards(text: string): readonly Drawing[] {
  return text.length < MAX_CACHED_TURN_LENGTH ? readShortTurn(text) : parseBoards(text);
}

/** Each turn is read several times, and programs that follow the handout print the same ones. */
const readShortTurn = memoise(parseBoards, { key: (text) => text, maxEntries: MAX_CACHED_TURNS });

function parseBoards(text: string): Drawing[] {
  let group: Row[] = [];
  const groups = [group];
  for (const line of coloursAsBrackets(text).split("\n")) {
    const row = line.length < MAX_BOARD_ROW_LENGTH ? readRow(line) : undefined;
    const width = group[0]?.letters.length;
    if (row && (width === undefined || width === row.letters.length)) group.push(row);
    else if (row || /[a-z]/i.test(line)) {
      group = row ? [row] : [];
      groups.push(group);
    }
  }
  return groups.flatMap(splitBoards).map((rows) => ({
    board: rows.map((row) => row.letters),
    gaps: rows.map((row) => row.gaps),
  }));
}

export function isBoardLine(line: string): boolean {
  return !/[a-z]/i.test(line) || readRow(coloursAsBrackets(line)) !== undefined;
}

/** Colour is one more way to mark a cell. */
function coloursAsBrackets(text: string): string {
  return text.replace(/\x1b\[0?m/g, "›").replace(/(\x1b\[[\d;]*m)+/g, "‹");
}

/** Eight rows of four letters are two boards. Five are one board under a heading, or else a board of the wrong size. */
function splitBoards(rows: Row[]): Row[][] {
  const [first, second] = rows;
  if (!first || !second || rows.length < MIN_ROW_CELLS) return [];
  const width = first.letters.length;
  if (rows.length % width > 1 || rows.length < width) return [rows];
  // One row too many is a heading of column letters, or a four-letter word above the board.
  const isHeading =
    "ABCDEFGH".startsWith(first.letters.toUpperCase()) || first.gaps.join("") !== second.gaps.join("");
  if (rows.length % width === 1 && !isHeading) return [rows];
  const body = rows.slice(rows.length % width);
  return Array.from({ length: body.length / width }, (_, index) =>
    body.slice(index * width, (index + 1) * width),
  );
}

/** A program prints the same few lines in every game. */
const readShortRow = memoise(parseRow, { key: (line) => line, maxEntries: MAX_CACHED_ROWS });

function readRow(line: string): Row | undefined {
  return line.length < MAX_BOARD_ROW_LENGTH ? readShortRow(line) : parseRow(line);
}

function parseRow(line: string): Row | undefined {
  const hasAdjacentLetters = /[a-z]{2}/i.test(line);
  const indexes = findCellIndexes(line);
  if (indexes.length < MIN_ROW_CELLS || indexes.length > MAX_ROW_CELLS) return undefined;
  // Letters may touch, as in `MZNG`, but only in a row of the right length.
  if (hasAdjacentLetters && (indexes.length !== BOARD_SIZE || readsAsText(line))) return undefined;
  return {
    letters: indexes.map((at) => line[at]).join(""),
    gaps: [-1, ...indexes].map((at, index) => line.slice(at + 1, indexes[index]).replace(/\d/g, "")),
  };
}

/** True of `Done` and `Hi, Al!`, which have four letters but are not rows. */
function readsAsText(line: string): boolean {
  return /[a-z]\s+[a-z]{2}|[a-z]{2}\s+[a-z]|[!?:.']/i.test(line) || /^\s*[A-Z]?[a-z]{3,4}\s*$/.test(line);
}

/**
 * The index of each cell in a line. Between `|` walls a cell may hold anything. Elsewhere it holds a letter, or the
 * `[` that the handout's sample generator can draw.
 */
function findCellIndexes(line: string): number[] {
  const walled = [...line.matchAll(/\|[ <][^\s|-](?=[ >]\|)/g)].map(({ index }) => index + 2);
  const lone = [...line.matchAll(/[a-z[]/gi)]
    .filter(({ index, 0: char }) => char !== "[" || !isBracket(line, index))
    .map(({ index }) => index);
  return walled.length > lone.length && lone.length > 0 ? walled : lone;
}

/** `[` is a bracket in `[M, Z, N, G]` and `[M]`, but a cell in `M [ N G`. */
function isBracket(line: string, index: number): boolean {
  const opensList = index === line.indexOf("[") && /,.*\]\s*$/.test(line);
  return opensList || /^\[[^a-z\]]?[a-z[][^a-z[]?\]/i.test(line.slice(index));
}
