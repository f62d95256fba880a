// Where the edges of the 20 × 20 grid are. Padding, blank lines and cropping can all hide them, so each axis has
// candidate anchors, and one of them must explain all of a program's grids.
import { GRID_SIZE, type Placement } from "../../../reference/crossword/grid.js";
import { mostCommon, range, unique } from "../../support/lists.js";
import { type Box, boxRound } from "./legality.js";
import type { Reading } from "./reader/read-grid.js";

export type Axis = "row" | "col";

/** One grid, seen along one axis. */
export interface Span {
  /** How many cells were printed, if that shows. */
  printed: number | undefined;
  /** The first letter's position, and the distance that the letters cover. */
  start: number;
  length: number;
  first?: { start: number; length: number };
}

/** Gives the position of the grid's first row or column. */
export type Anchor = (span: Span) => number;

export interface Size {
  row: number;
  col: number;
}

const MOSTLY = 0.8;

export function spanOf(reading: Reading, axis: Axis, first?: Placement): Span {
  const box = boxRound(reading.letters);
  const isAlong = first?.direction === (axis === "row" ? "down" : "across");
  return {
    printed: axis === "row" ? reading.rows : reading.cols,
    start: box[axis],
    length: axis === "row" ? box.height : box.width,
    first: first && { start: first[axis], length: isAlong ? first.word.length : 1 },
  };
}

/** The number of cells printed, if it stays the same while the letters take more or less room. */
function steadyCount(spans: readonly Span[]): number | undefined {
  const count = mostCommon(spans.map(({ printed }) => printed));
  const agreeing = spans.filter(({ printed }) => printed === count);
  const isSteady =
    agreeing.length >= MOSTLY * spans.length && unique(agreeing.map(({ length }) => length)).length > 1;
  return isSteady ? count : undefined;
}

/** The size that the program's grid clearly has. Padding, and one missing row or column, are given the benefit of the doubt. */
export function sizeOf(readings: readonly Reading[]): Size & { isRowShort: boolean } {
  const [rows, cols] = (["row", "col"] as const).map((axis) =>
    steadyCount(readings.map((reading) => spanOf(reading, axis))),
  );
  const mostly = (key: "framed" | "showsBlanks"): boolean =>
    readings.filter((each) => each[key]).length >= MOSTLY * readings.length;
  // 22 is a grid inside a margin of one cell.
  const isOver = (count = 0): boolean => count > GRID_SIZE && count !== GRID_SIZE + 2;
  const tooTall = mostly("framed") && isOver(rows) && (rows! > GRID_SIZE + 2 || (cols ?? 0) > GRID_SIZE);
  const isUnder = (count = GRID_SIZE, other = GRID_SIZE): boolean =>
    count < (other < GRID_SIZE ? GRID_SIZE : GRID_SIZE - 1);
  const [tooShort, tooNarrow] = [isUnder(rows, cols), isUnder(cols, rows)];
  const row = tooTall || tooShort ? rows! : GRID_SIZE;
  const hasOwnWidth =
    tooNarrow || (mostly("showsBlanks") && isOver(cols) && (tooTall || cols! > GRID_SIZE + 2));
  const col = hasOwnWidth
    ? cols!
    : row === GRID_SIZE || cols === GRID_SIZE
      ? GRID_SIZE
      : Math.min(row, cols ?? row);
  return { row, col, isRowShort: row === GRID_SIZE && rows === GRID_SIZE - 1 };
}

/** The anchors that hold the letters of the most grids, likeliest first. None, if no anchor explains the program. */
export function anchorsFor(spans: readonly Span[], size: number): Anchor[] {
  const printed = spans.flatMap((span) => span.printed ?? []);
  const isOpen = printed.length < MOSTLY * spans.length;
  const isWhole = !isOpen && printed.filter((count) => count >= size - 1).length >= MOSTLY * spans.length;
  const slack = isOpen ? 12 : Math.min(12, (mostCommon(printed) ?? size) - size);
  const anchors = [
    ...(isWhole ? [] : firstWordAnchors(size)),
    ...(isWhole || isOpen ? pageAnchors(size, slack) : []),
  ];
  const held = anchors.map((anchor) => spans.filter((span) => holds(anchor(span), size, span)).length);
  const most = Math.max(...held);
  return most < MOSTLY * spans.length ? [] : anchors.filter((_, index) => held[index] === most);
}

function pageAnchors(size: number, slack: number): Anchor[] {
  const skips =
    slack < 0 ? [0, -1] : range(slack + 1).sort((a, b) => Math.abs(a - slack / 2) - Math.abs(b - slack / 2));
  return skips.flatMap((skip): Anchor[] => [
    () => skip,
    ({ printed = size }) => printed - size - (slack < 0 ? -1 - skip : skip),
  ]);
}

function firstWordAnchors(size: number): Anchor[] {
  const middle = Math.floor(size / 2);
  const centred = [0, -1, 1].flatMap((shift) => [
    (length: number): number => middle - Math.floor(length / 2) + shift,
    (length: number): number => Math.floor((size - length) / 2) + shift,
  ]);
  const fixed = unique([middle, middle - 1, ...range(size)]).map((position) => (): number => position);
  return [...centred, ...fixed].map((position) => ({ start, length, first = { start, length } }) => {
    return first.start - Math.max(0, Math.min(size - first.length, position(first.length)));
  });
}

function holds(origin: number, size: number, { start, length }: Span): boolean {
  return origin <= start && start + length <= origin + size;
}

export interface Frame extends Box {
  /** False if no anchor explains this grid. The frame then only says where its edges could be. */
  isKnown: boolean;
}

export function frameOf(
  spans: Record<Axis, Span>,
  anchors: Partial<Record<Axis, Anchor>>,
  size: Size,
): Frame {
  const [rows, cols] = (["row", "col"] as const).map((axis) => {
    const span = spans[axis];
    const origin = anchors[axis]?.(span);
    if (origin !== undefined && holds(origin, size[axis], span))
      return { origin, length: size[axis], isKnown: true };
    const room = Math.max(0, size[axis] - span.length);
    return { origin: span.start - room, length: span.length + 2 * room, isKnown: false };
  });
  return {
    row: rows!.origin,
    col: cols!.origin,
    height: rows!.length,
    width: cols!.length,
    isKnown: rows!.isKnown && cols!.isKnown,
  };
}
