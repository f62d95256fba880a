import { GRID_SIZE, lettersOf } from "../../../reference/crossword/grid.js";
import type { Finding } from "../../core/finding.js";
import type { TextFile } from "../../core/program.js";
import { plural } from "../../support/words.js";
import { endingFinding } from "../ending.js";
import { outputEvidence, type Seen } from "./call.js";
import { shownLines } from "./excerpt.js";
import { type Loss, lossFinding, lossIn } from "./lost-letters.js";
import { disconnected, drawGrid, faultCells, missedWord, strayWord } from "./grid-findings.js";
import type { Analysis, Conventions, Observation } from "./conventions.js";
import { boxRound } from "./geometry.js";
import { pageOf } from "./reader/page.js";
import { type Reading, showsEmptyGrid } from "./reader/read-grid.js";

/** With this many equally long rows, the columns are sure to line up. */
const FEWEST_FRAMED_ROWS = 10;
/** Few bugs spoil most grids, so a program whose grids are mostly illegal is more likely misread. */
const MOST_ILLEGAL_SHARE = 0.5;
/** A word that runs down takes at least about this many lines. */
const FEWEST_DRAWN_LINES = 3;

/** As many lines as the finding for a run that was stopped shows. */
const STOPPED_LINES = 12;

/** A case's run, and what running the start of its list again showed. */
export interface Played extends Seen {
  losses?: Loss[];
}

/** A case loses its points once, so it gets one finding: the first of these that applies. */
export function assessGrid(
  observation: Observation,
  seen: Played,
  conventions: Conventions,
  sources: readonly TextFile[],
): Finding | undefined {
  const ended = endingFinding({ ending: seen.ending, output: shownLines(seen, STOPPED_LINES) }, sources);
  if (ended) return ended;
  const analysis = conventions.analyse(observation);
  const { reading, frame, misses } = analysis;
  if (!reading) return withoutGrid(observation, seen, analysis, conventions);

  const { height, width } = boxRound(reading.letters);
  const fault =
    (conventions.size.lacksOneRow ? cutOffByLastRow(reading, analysis, observation.words) : undefined) ??
    strayWord(reading, frame, observation.words) ??
    disconnected(reading, frame) ??
    (Math.max(height, width) > GRID_SIZE ? wrongSize(height, width, seen, "The letters cover") : undefined) ??
    misses
      .map((miss) => missedWord(miss, frame, reading.letters))
      .sort((a, b) => Number(a.unsure ?? 0) - Number(b.unsure ?? 0))[0];
  if (!fault) return undefined;
  if (!isCertain(reading, conventions)) return { ...unreadable(seen), code: fault.code };
  const loss = lossIn(analysis, seen.losses ?? []);
  return loss && fault.code !== "grid-size" ? lossFinding(loss, frame) : fault;
}

/**
 * A misread grid looks illegal, so a fault counts only where the reading is sure. For example, if a program prints
 * letters wider than blanks and has no frame, a word that runs down looks broken, and a person must look.
 */
function isCertain({ framed, rows, legality }: Reading, { format, illegalShare }: Conventions): boolean {
  if ((framed && rows >= FEWEST_FRAMED_ROWS) || (legality.isLegal && legality.placed.length > 0)) return true;
  return format.layout !== undefined && illegalShare <= MOST_ILLEGAL_SHARE;
}

function withoutGrid(
  observation: Observation,
  seen: Seen,
  { misses, frame }: Analysis,
  conventions: Conventions,
): Finding | undefined {
  const isEmptyGrid = showsEmptyGrid(observation);
  const [miss] = misses;
  // A grid that is cropped to its letters is nothing at all when it is empty.
  if (!miss && (isEmptyGrid || conventions.printsGrids)) return undefined;
  const looksDrawn =
    pageOf(observation.text, observation.words).filter(
      (line) => /[a-z]/i.test(line) && !/[a-z]{3}.* .*[a-z]{3}/i.test(line),
    ).length >= FEWEST_DRAWN_LINES;
  if (looksDrawn && !conventions.format.layout) return unreadable(seen);
  if (
    miss &&
    (isEmptyGrid || (conventions.format.layout && observation.text.toLowerCase().includes(miss.word)))
  )
    return missedWord(miss, frame, []);
  return {
    code: "no-grid",
    message:
      seen.place === "printed" && seen.text.trim() === ""
        ? "Nothing was printed for this list."
        : "The program gave no grid for this list.",
    hint: "Print the puzzle once every word has been tried, even if some were skipped.",
    evidence: [outputEvidence(seen)],
  };
}

function unreadable(seen: Seen): Finding {
  return {
    code: "no-grid",
    topic: "unreadable",
    message: "The output could not be read as a grid with certainty, so a person will look at it.",
    hint: "Print every cell the same width, so that the columns line up.",
    evidence: [outputEvidence(seen)],
    unsure: true,
  };
}

export function wrongSize(height: number, width: number, seen: Seen, opening = "The grid has"): Finding {
  return {
    code: "grid-size",
    message: `${opening} ${plural(height, "row")} and ${plural(width, "column")}, but the handout's grid is ${GRID_SIZE} × ${GRID_SIZE}.`,
    hint: "Check the size of your matrix, the ranges of the loops that print it, and your test for the edges.",
    evidence: [outputEvidence(seen)],
  };
}

/** With a row left unprinted, a word that reaches it loses a letter. That is the fault, not a stray word. */
function cutOffByLastRow(
  { letters, legality }: Reading,
  { frame }: Analysis,
  words: readonly string[],
): Finding | undefined {
  const cut = legality.strays.find(
    ({ word, direction, row }) =>
      direction === "down" &&
      words.some(
        (full) =>
          (row === 0 && full.slice(1) === word) ||
          (row + word.length === GRID_SIZE - 1 && full.slice(0, -1) === word),
      ),
  );
  if (!cut) return undefined;
  return {
    code: "grid-size",
    message: `Only ${GRID_SIZE - 1} rows are printed, so a word that reaches the edge shows as \`${cut.word}\`.`,
    hint: `Check the range of the loop that prints the rows: there are ${GRID_SIZE}.`,
    evidence: [drawGrid("Your grid, with the cut word marked", letters, frame, faultCells(lettersOf(cut)))],
  };
}
