// Finds the lines of the page that are the rows of one grid.
import { mostCommon } from "../../../support/lists.js";
import { RULER } from "./page.js";

const FRAME_LINES = 10;
const FRAME_WIDTH = 10;
const WALL = /[|{}[│║]/;

export interface Block {
  /** Line numbers, top to bottom. */
  rows: number[];
  /** All the rows are equally long, so even empty ones can be counted. */
  framed: boolean;
}

export type IsProse = (line: string, framed: boolean) => boolean;

export function hasLetter(line: string): boolean {
  return /[a-z]/.test(line);
}

/** The grid round a line that has letters, or nothing if that line is a message. */
export function blockAround(lines: readonly string[], anchor: number, isProse: IsProse): Block | undefined {
  const model = lines[anchor]!;
  const nearby = lines.slice(Math.max(0, anchor - 60), anchor + 60);
  const alike = nearby.filter((line) => line.length === model.length && !isProse(line, true));
  // Trimmed rows that end on one long word are equally long too.
  const hasOwnEdge = alike.some((line) => !isLetterAt(line, line.length - 1));
  const framed = model.length >= FRAME_WIDTH && alike.length >= FRAME_LINES && hasOwnEdge;
  if (isProse(model, framed)) return undefined;

  const verdicts = new Map<string, boolean>();
  const isRow = (line: string | undefined): boolean => {
    if (line === undefined || line === RULER || (framed && line.length !== model.length)) return false;
    if (!verdicts.has(line)) verdicts.set(line, !isProse(line, framed) && sameShape(model, line));
    return verdicts.get(line)!;
  };
  // Rules between the rows put them two or more lines apart.
  const isRuled = [-1, 1].some((side) =>
    [-side, 3 * side].some(
      (other) => anchor + side in lines && lines[anchor + side] === lines[anchor + other],
    ),
  );
  const step =
    (framed ? [1, 2, 3, 4] : isRuled ? [1, 2] : [1]).find(
      (by) => isRow(lines[anchor - by]) || isRow(lines[anchor + by]),
    ) ?? 1;
  const isRule = (index: number): boolean => step === 1 || !hasLetter(lines[index] ?? "");
  const rows = [anchor];
  for (let at = anchor - step; isRow(lines[at]) && isRule(at + 1); at -= step) rows.unshift(at);
  for (let at = anchor + step; isRow(lines[at]) && isRule(at - 1); at += step) rows.push(at);

  const empty = mostCommon(rows.map((index) => lines[index]!).filter((line) => !hasLetter(line)));
  const isBorder = (index: number): boolean => framed && !hasLetter(lines[index]!) && lines[index] !== empty;
  const above = rows.findLastIndex((index) => index < anchor && isBorder(index));
  const below = rows.findIndex((index) => index > anchor && isBorder(index));
  return { rows: rows.slice(above + 1, below < 0 ? undefined : below), framed };
}

/** Rows differ only at letters, and beside them where a letter is dressed otherwise than a blank. */
function sameShape(model: string, line: string): boolean {
  const border = model.search(/\S/);
  if (line.length <= border && WALL.test(model[border]!)) return false;
  let differences = 0;
  for (let x = 0; x < Math.min(model.length, line.length); x++) {
    if (model[x] === line[x]) continue;
    const isOverWall =
      (WALL.test(model[x]!) && isLetterAt(line, x)) || (WALL.test(line[x]!) && isLetterAt(model, x));
    if (isOverWall || (!nearLetter(model, x) && !nearLetter(line, x))) differences++;
  }
  // A rule under a short row of a cropped grid is as unlike it as it is longer.
  const isRule =
    !hasLetter(line) && /^\s*([-=_*#~+─])\1\1|^\s*[+┌└]/.test(line) && !model.includes(line.trim()[1]!);
  return differences === 0 && !isRule;
}

function nearLetter(line: string, x: number): boolean {
  return isLetterAt(line, x) || isLetterAt(line, x - 1) || isLetterAt(line, x + 1);
}

export function isLetterAt(line: string, x: number): boolean {
  const code = line.charCodeAt(x);
  return code >= 97 && code <= 122;
}

/** Whether the page shows a frame with nothing in it. */
export function hasEmptyFrame(lines: readonly string[]): boolean {
  const blanks = lines.filter((line) => !hasLetter(line) && line !== RULER);
  const commonest = mostCommon(blanks);
  return blanks.filter((line) => line === commonest).length >= 15;
}
