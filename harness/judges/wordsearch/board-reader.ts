import type { Board } from "../../../reference/wordsearch/board.js";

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

const FEWEST_CELLS = 3;
const MOST_CELLS = 8;

/** Every board in the text, however it is drawn: rows of equally many lone letters, with only rules between. */
export function readBoards(text: string): Drawing[] {
  const groups: Row[][] = [[]];
  for (const line of coloursAsBrackets(text).split("\n")) {
    const row = line.length < 200 ? readRow(line) : undefined;
    const width = groups.at(-1)![0]?.letters.length;
    if (row && (width === undefined || width === row.letters.length)) groups.at(-1)!.push(row);
    else if (row || /[a-z]/i.test(line)) groups.push(row ? [row] : []);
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

function splitBoards(rows: Row[]): Row[][] {
  const width = rows[0]?.letters.length ?? 1;
  if (rows.length < FEWEST_CELLS) return [];
  if (rows.length % width > 1 || rows.length < width) return [rows];
  // One row too many is a heading of column letters, or a four-letter word above the board.
  const isHeading =
    "ABCDEFGH".startsWith(rows[0]!.letters.toUpperCase()) ||
    rows[0]!.gaps.join("") !== rows[1]!.gaps.join("");
  if (rows.length % width === 1 && !isHeading) return [rows];
  const body = rows.slice(rows.length % width);
  return Array.from({ length: body.length / width }, (_, index) =>
    body.slice(index * width, (index + 1) * width),
  );
}

function readRow(line: string): Row | undefined {
  const runs = line.match(/[a-z]{2,}/gi) ?? [];
  const places = cellPlaces(line);
  const isTight =
    places.length === 4 &&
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

function isBracket(line: string, index: number): boolean {
  const opensList = index === line.indexOf("[") && /,.*\]\s*$/.test(line);
  return opensList || /^\[[^a-z\]]?[a-z[][^a-z[]?\]/i.test(line.slice(index));
}
