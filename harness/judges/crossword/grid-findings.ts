import {
  type Cell,
  GRID_SIZE,
  type Letter,
  lettersOf,
  type Placement,
} from "../../../reference/crossword/grid.js";
import type { Evidence, Finding, Highlight } from "../../core/finding.js";
import { range } from "../../support/lists.js";
import { listed, plural } from "../../support/words.js";
import type { Frame } from "./frame.js";
import { crosses, liesIn, type Miss } from "./habits.js";
import { type Box, boxRound, inset } from "./legality.js";
import type { Reading } from "./reader/read-grid.js";

/** Where edges are unknown, the picture is cut to what it shows. */
function viewOf(frame: Frame, cells: readonly Cell[]): Box {
  return frame.isKnown || cells.length === 0 ? frame : boxRound(cells);
}

export function drawGrid(
  caption: string,
  letters: readonly Letter[],
  frame: Frame,
  highlights: Highlight[] = [],
): Evidence {
  const view = viewOf(frame, [...letters, ...highlights]);
  const rows = range(view.height).map(() => Array<string>(view.width).fill(" "));
  for (const { row, col, letter } of letters) rows[row - view.row]![col - view.col] = letter;
  return {
    kind: "grid",
    caption,
    rows: rows.map((row) => row.join("")),
    highlights: highlights.map((cell) => ({ ...cell, row: cell.row - view.row, col: cell.col - view.col })),
  };
}

function position({ row, col, direction }: Placement, view: Box): string {
  return `${direction} from row ${row - view.row + 1}, column ${col - view.col + 1}`;
}

export function faultCells(cells: readonly Cell[]): Highlight[] {
  return [
    ...new Map(cells.map(({ row, col }) => [`${row} ${col}`, { row, col, kind: "fault" as const }])).values(),
  ];
}

export function strayWord(
  { letters, legality: { strays } }: Reading,
  frame: Frame,
  words: readonly string[],
): Finding {
  const [first] = strays as [Placement];
  const why = words.includes(first.word)
    ? "more often than it is in the list"
    : "but that is not in the list";
  const more = strays.slice(1, 4).map(({ word }) => `\`${word}\``);
  const others =
    more.length === 0 ? "" : ` The same goes for ${listed(strays.length > 4 ? [...more, "more"] : more)}.`;
  return {
    code: "stray-word",
    message: `The grid reads \`${first.word}\` ${position(first, viewOf(frame, letters))}, ${why}.${others}`,
    hint: "Before placing a word, check the cells on both sides of each new letter, the cells just before and after the word, and that all of it is on the grid.",
    evidence: [
      drawGrid(
        "Your grid, with the stray words marked",
        letters,
        frame,
        faultCells(strays.flatMap(lettersOf)),
      ),
    ],
  };
}

export function disconnected({ letters, legality: { adrift } }: Reading, frame: Frame): Finding {
  const view = viewOf(frame, letters);
  const { row, col } = adrift[0]!;
  return {
    code: "disconnected",
    message: `The grid has ${plural(adrift.length, "letter")} that the rest do not reach, from row ${row - view.row + 1}, column ${col - view.col + 1}.`,
    hint: "Every word after the first must cross a word that is already on the grid. If it cannot, skip it.",
    evidence: [drawGrid("Your grid, with the cut-off letters marked", letters, frame, faultCells(adrift))],
  };
}

export function missedWord({ word, before, fits }: Miss, frame: Frame, letters: readonly Letter[]): Finding {
  if (before.length === 0 && letters.length > 0) {
    return {
      code: "missed-word",
      message: `\`${word}\` is not on the grid, though it came first and so had a place.`,
      hint: "Was it skipped, or did a later word write over it? A word may only pass through a cell that holds the same letter.",
      evidence: [drawGrid(`Your grid, without \`${word}\``, letters, frame)],
    };
  }
  if (before.length === 0) {
    const place = {
      word,
      row: GRID_SIZE / 2,
      col: Math.floor((GRID_SIZE - word.length) / 2),
      direction: "across",
    } as const;
    const whole = { row: 0, col: 0, height: GRID_SIZE, width: GRID_SIZE, isKnown: true };
    return {
      code: "missed-word",
      message: `\`${word}\` is not on the grid. Nothing had been placed before it, and its ${plural(word.length, "letter")} fit in a row of ${GRID_SIZE}.`,
      hint: `The first word of up to ${GRID_SIZE} letters always has a place.`,
      evidence: [drawGrid(`The empty grid, and one place for \`${word}\``, [], whole, suggested(place))],
    };
  }
  const certain = frame.isKnown ? fits : fits.filter((place) => liesIn(place, boxRound(letters)));
  const place = certain[0] ?? fits[0]!;
  const earlier = before.flatMap(lettersOf);
  const crossings = before
    .filter((other) => crosses(other, place) || other.word.length === 1)
    .flatMap((other) => {
      const shared = lettersOf(other).find((a) =>
        lettersOf(place).some((b) => a.row === b.row && a.col === b.col),
      );
      return shared ? [`the \`${shared.letter}\` of \`${other.word}\``] : [];
    });
  const isFinal = letters.every((a) => earlier.some((b) => a.row === b.row && a.col === b.col));
  const where = position(place, viewOf(frame, [...earlier, ...lettersOf(place)]));
  return {
    code: "missed-word",
    message: `\`${word}\` was skipped, but it fits: ${where}, through ${listed(crossings)}.${certain.length === 0 ? " The grid's edges could not be told from the output." : ""}`,
    hint: `If a word can be added when your program reads it, it must be. ${
      fits.every((each) => !liesIn(each, inset(frame, 1)))
        ? "This one reaches the very edge: does your program allow rows and columns 0 and 19?"
        : "Does your program try every shared letter, in both directions?"
    }`,
    evidence: [
      drawGrid(
        `Your grid${isFinal ? "" : " at that word's turn"}, and where \`${word}\` fits`,
        earlier,
        frame,
        suggested(place),
      ),
    ],
    ...(certain.length === 0 && { unsure: true }),
  };
}

function suggested(place: Placement): Highlight[] {
  return lettersOf(place).map((letter) => ({ ...letter, kind: "suggested" }));
}
