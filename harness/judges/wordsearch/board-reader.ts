import { type Board, BOARD_SIZE } from "../../../reference/wordsearch/board.js";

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
const FEWEST_CELLS = 3;
const MOST_CELLS = 2 * BOARD_SIZE;
/** No row of a board is this long, even with walls and colours. Skipping longer lines keeps reading quick. */
const LONGEST_ROW = 200;

/**
 * Every board in the text, however it is drawn: rows of equally many lone letters, with only ruled lines between them.
 * `| M | Z | N | G |`, `M Z N G` and `[M, Z, N, G]` are all the row MZNG.
 */
export function readBoards(text: string): Drawing[] {
  let group: Row[] = [];
  const groups = [group];
  for (const line of coloursAsBrackets(text).split("\n")) {
    const row = line.length < LONGEST_ROW ? readRow(line) : undefined;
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
  if (!first || !second || rows.length < FEWEST_CELLS) return [];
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

function readRow(line: string): Row | undefined {
  const runs = line.match(/[a-z]{2,}/gi) ?? [];
  const places = cellPlaces(line);
  // Letters may touch, as in `MZNG`, unless the line reads as text, as `Done` and `Hi, Al!` do.
  const isTight =
    places.length === BOARD_SIZE &&
    !/[a-z]\s+[a-z]{2}|[a-z]{2}\s+[a-z]|[!?:.']/i.test(line) &&
    !/^\s*[A-Z]?[a-z]{3,4}\s*$/.test(line);
  if ((runs.length > 0 && !isTight) || places.length < FEWEST_CELLS || places.length > MOST_CELLS)
    return undefined;
  return {
    letters: places.map((place) => line[place]).join(""),
    gaps: [-1, ...places].map((place, index) => line.slice(place + 1, places[index]).replace(/\d/g, "")),
  };
}

/** Between walls a cell may hold anything. Elsewhere it holds a letter, or the `[` of the sample's generator. */
function cellPlaces(line: string): number[] {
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
