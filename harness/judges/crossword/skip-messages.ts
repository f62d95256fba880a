import type { SkipReason } from "../../../reference/crossword/builder.js";
import { Grid, GRID_SIZE, lettersOf } from "../../../reference/crossword/grid.js";
import { alignments, keepsClear } from "../../../reference/crossword/placement.js";
import { textEvidence } from "../../core/evidence.js";
import type { Finding } from "../../core/finding.js";
import { unique } from "../../support/lists.js";
import { listed } from "../../support/words.js";
import type { Seen } from "./call.js";
import type { Analysis } from "./conventions.js";
import { inset, liesIn } from "./geometry.js";
import type { Skip } from "./replay.js";

// These two bound the cost of searching a printout that is full of debugging lines.
const LONGEST_MESSAGE = 300;
const MOST_MENTIONS = 100;
/** A heading such as "No matching letter:" may stand over a list of words, one to a line. */
const MOST_LINES_UNDER_HEADING = 30;
/** A word this short is often part of another, as `up` is of "unsupported", so it must stand alone. */
const SHORT_WORD = 3;
const LINES_SHOWN = 12;

const WORDINGS: Record<SkipReason, RegExp> = {
  "no matching letter":
    /(no|not|n't|without|zero|un|non)[\w\s'-]{0,30}(match|common|shar|intersect|cross|connect|overlap|same letter|similar)|no (such )?letter|letters? not (found|on|in)/,
  "illegal adjacencies":
    /adj[ae]|ajac|illegal|touch|neighbo|conflict|colli|clash|overlap|next to|beside|too close|block|in the way|(new|other|extra|another) word|(no|not a|n't a) (legal|valid)|invalid/,
  "reaches outside grid":
    /outside|out of|out-of|bound|too (long|big|large)|longer than|off (of )?(the )?(grid|board|edge)|exceed|edge|beyond|(not|n't) fit|no (room|space)|overflow|reach/,
};

/** A finding for each skipped word that no message names with a reason that applies. */
export function unexplainedSkips(analysis: Analysis, seen: Seen): Finding[] {
  const skips = analysis.replay?.skips ?? [];
  if (skips.length === 0) return [];
  const printed = seen.printed ?? seen.text;
  const [printedLines, unprintedLines] = [messageLines(printed), messageLines(seen.unprinted)];
  return skips.flatMap((skip) => {
    const { word } = skip;
    const applying = reasonsFor(skip, analysis);
    const given = reasonsGiven(printedLines, word);
    // A message that is returned or written to a file counts too, since the interface deduction covers that.
    const all = [...(given ?? []), ...(reasonsGiven(unprintedLines, word) ?? [])];
    if (all.some((reason) => applying.includes(reason))) return [];
    const problem = !given
      ? "no printed message names it"
      : given.length === 0
        ? "its message gives none of the handout's reasons"
        : `the reason given, "${given[0]}", does not apply to it`;
    const reasons = listed(
      applying.map((reason) => `"${reason}"`),
      "or",
    );
    const messages = printed.split("\n").filter((line) => /[a-z]{2}/i.test(line));
    return {
      code: "skip-message",
      message: `\`${word}\` was rightly skipped, but ${problem}.`,
      hint: `When you skip a word, print the word and why. Here that is ${reasons}.`,
      evidence: [textEvidence("The lines with words that it printed", messages.join("\n"), LINES_SHOWN)],
    };
  });
}

function messageLines(text: string): string[] {
  return text
    .toLowerCase()
    .replaceAll("_", " ")
    .split("\n")
    .filter((line) => /[a-z]{2}/.test(line))
    .map((line) => line.slice(0, LONGEST_MESSAGE));
}

/** The reason may be on the word's own line, on the line after or before it, or in a heading over a list of words. */
function reasonsGiven(lines: readonly string[], word: string): SkipReason[] | undefined {
  const reasonsIn = (line = ""): SkipReason[] =>
    (Object.keys(WORDINGS) as SkipReason[]).filter((reason) =>
      WORDINGS[reason].test(line.replaceAll(word, " ")),
    );
  const names = (line: string): boolean =>
    line.includes(word) && (word.length > SHORT_WORD || new RegExp(`(^|[^a-z])${word}([^a-z]|$)`).test(line));
  const mentions = lines.flatMap((line, index) => (names(line) ? [index] : []));
  if (mentions.length === 0) return undefined;
  const withOwnReason = unique(mentions.map((index) => lines[index])).flatMap(reasonsIn);
  const ends = unique([...mentions.slice(0, MOST_MENTIONS), ...mentions.slice(-MOST_MENTIONS)]);
  const nearby = ends.flatMap((index) => {
    if (reasonsIn(lines[index]).length > 0) return [];
    const heading = lines
      .slice(Math.max(0, index - MOST_LINES_UNDER_HEADING), index)
      .findLast((line) => /[a-z]\W* \W*[a-z]/.test(line));
    return [lines[index + 1], heading].flatMap(reasonsIn);
  });
  return [...withOwnReason, ...nearby];
}

/** Generous on purpose: a program may report any rule that the word broke anywhere, then or at the end. */
function reasonsFor(
  { word, before }: Skip,
  { reading, frame }: Pick<Analysis, "reading" | "frame">,
): SkipReason[] {
  const reasons = new Set<SkipReason>(word.length > GRID_SIZE ? ["reaches outside grid"] : []);
  for (const grid of [new Grid(before.flatMap(lettersOf)), reading?.grid ?? new Grid()]) {
    const places = alignments(grid, word);
    // Padding can leave the edges a cell or so in doubt.
    const margin = reading?.framed && reading.cols === GRID_SIZE ? 0 : 1;
    const inner = inset(frame, margin);
    if (places.length === 0) reasons.add("no matching letter");
    if (places.some((place) => !keepsClear(grid, place))) reasons.add("illegal adjacencies");
    if (places.some((place) => !frame.isKnown || !liesIn(place, inner))) reasons.add("reaches outside grid");
  }
  return [...reasons];
}
