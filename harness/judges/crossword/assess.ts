import { GRID_SIZE, lettersOf } from "../../../reference/crossword/grid.js";
import { textEvidence } from "../../core/evidence.js";
import type { Finding } from "../../core/finding.js";
import type { TextFile } from "../../core/program.js";
import { plural } from "../../support/words.js";
import { endingFinding } from "../ending.js";
import type { Seen } from "./call.js";
import { disconnected, drawGrid, faultCells, missedWord, strayWord } from "./grid-findings.js";
import type { Analysis, Habits, Sample } from "./habits.js";
import { boxRound } from "./legality.js";
import { pageOf } from "./reader/page.js";
import { type Reading, showsEmptyGrid } from "./reader/read-grid.js";

/** A case loses its points once, so it gets one finding: the first of these that applies. */
export function assessGrid(
  sample: Sample,
  seen: Seen,
  habits: Habits,
  sources: readonly TextFile[],
): Finding | undefined {
  const ended = endingFinding({ ending: seen.ending, output: seen.text }, sources);
  if (ended) return ended;
  const analysis = habits.analyse(sample);
  const { reading, frame, misses } = analysis;
  if (!reading) return withoutGrid(sample, analysis, habits);

  const { height, width } = boxRound(reading.letters);
  const { strays, adrift } = reading.legality;
  const fault =
    (habits.size.isRowShort ? cutOffByLastRow(reading, analysis, sample.words) : undefined) ??
    (strays.length > 0 ? strayWord(reading, frame, sample.words) : undefined) ??
    (adrift.length > 0 ? disconnected(reading, frame) : undefined) ??
    (Math.max(height, width) > GRID_SIZE
      ? wrongSize(height, width, sample.text, "The letters cover")
      : undefined) ??
    misses
      .map((miss) => missedWord(miss, frame, reading.letters))
      .sort((a, b) => Number(a.unsure ?? 0) - Number(b.unsure ?? 0))[0];
  if (!fault) return undefined;
  return isCertain(reading, habits) ? fault : { ...unreadable(sample.text), code: fault.code };
}

/** A misread grid looks illegal, so a fault counts only in a layout that is known to be read right. */
function isCertain({ framed, rows, legality }: Reading, { style, illegalShare }: Habits): boolean {
  if ((framed && rows >= 10) || (legality.isLegal && legality.placed.length > 0)) return true;
  // Without a frame, columns that do not line up look like misplaced words. Few bugs spoil most grids.
  return style.layout !== undefined && illegalShare <= 0.5;
}

function withoutGrid(sample: Sample, { misses, frame }: Analysis, habits: Habits): Finding | undefined {
  const isEmptyGrid = showsEmptyGrid(sample);
  const [miss] = misses;
  // A grid that is cropped to its letters is nothing at all when it is empty.
  if (!miss && (isEmptyGrid || habits.printsGrids)) return undefined;
  const looksDrawn =
    pageOf(sample.text, sample.words).filter(
      (line) => /[a-z]/i.test(line) && !/[a-z]{3}.* .*[a-z]{3}/i.test(line),
    ).length >= 3;
  if (looksDrawn && !habits.style.layout) return unreadable(sample.text);
  if (miss && (isEmptyGrid || (habits.style.layout && sample.text.toLowerCase().includes(miss.word))))
    return missedWord(miss, frame, []);
  return {
    code: "no-grid",
    message:
      sample.text.trim() === "" ? "Nothing was printed for this list." : "No grid was printed for this list.",
    hint: "`crossword(L)` must print the puzzle once it has tried every word, even if it skipped some.",
    evidence: [textEvidence("What it printed", sample.text)],
  };
}

function unreadable(text: string): Finding {
  return {
    code: "no-grid",
    topic: "unreadable",
    message: "The output could not be read as a grid with certainty, so a person will look at it.",
    hint: "Print every cell the same width, so that the columns line up.",
    evidence: [textEvidence("What it printed", text)],
    unsure: true,
  };
}

export function wrongSize(height: number, width: number, text: string, subject = "The grid has"): Finding {
  return {
    code: "grid-size",
    message: `${subject} ${plural(height, "row")} and ${plural(width, "column")}, but the handout's grid is ${GRID_SIZE} × ${GRID_SIZE}.`,
    hint: "Check the size of your matrix, the ranges of the loops that print it, and your test for the edges.",
    evidence: [textEvidence("What it printed", text)],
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
