import { lettersOf, type Placement } from "../../../reference/crossword/grid.js";
import type { Diagnosis } from "../../core/finding.js";
import type { Analysis, Miss } from "./conventions.js";
import { boxRound, crosses, inset, liesIn } from "./geometry.js";

/** A cause is named only if it explains every failure of its kind, in at least this many cases. */
const FEWEST_CASES = 2;

/** A rule that a program might wrongly keep to, such as "a word must cross the word placed last". */
type Restriction = (place: Placement, before: readonly Placement[], words: readonly string[]) => boolean;

export function diagnose(all: readonly Analysis[]): Diagnosis[] {
  return [diagnoseMisses(all), ...diagnoseStrays(all)].filter((diagnosis) => diagnosis !== undefined);
}

function diagnoseMisses(all: readonly Analysis[]): Diagnosis | undefined {
  // After the first miss the layout is no longer what a right program's would be.
  const failing = all.flatMap((each) =>
    each.misses[0]?.fits.length ? [{ ...each, miss: each.misses[0] }] : [],
  );
  if (failing.length < FEWEST_CASES) return undefined;
  const layouts = all.flatMap(({ replay, words }) =>
    replay && !replay.retried ? [{ placed: replay.placed, words }] : [],
  );
  const everyFit = (test: (place: Placement, miss: Miss, grid: Analysis) => boolean): boolean =>
    failing.every((grid) => grid.miss.fits.every((place) => test(place, grid.miss, grid)));
  const everyPlaced = (test: Restriction): boolean =>
    layouts.every(({ placed, words }) =>
      placed.every((place, index) => index === 0 || test(place, placed.slice(0, index), words)),
    );
  // Every word that was placed keeps to the rule, and every place that was missed breaks it.
  const followsOnly = (rule: Restriction): boolean =>
    everyPlaced(rule) && everyFit((place, { before }, { words }) => !rule(place, before, words));
  const say = (title: string, advice: string): Diagnosis => ({ code: "missed-word", title, advice });

  if (layouts.every(({ placed }) => placed.length <= 1)) {
    return say(
      "Places only the first word",
      "No later word was ever added. Check that your loop reaches them, and that a legal place is recognised.",
    );
  }
  if (
    followsOnly((place, before) => before.slice(-1).some((last) => crosses(place, last))) &&
    layouts.some(({ placed }) => placed.length > 2) &&
    !everyFit((place, { before }) => place.direction === before.at(-1)?.direction)
  ) {
    return say(
      "Only crosses the word placed last",
      "A new word may cross any word on the grid, so look through the whole grid for shared letters.",
    );
  }
  const turnsAfterEachWord = followsOnly((place, before) => place.direction !== before.at(-1)?.direction);
  const turnsByPosition = [0, 1].some((parity) =>
    followsOnly(
      (place, _, words) =>
        words.length !== new Set(words).size ||
        (words.indexOf(place.word) % 2 === parity) === (place.direction === "down"),
    ),
  );
  if (turnsAfterEachWord || turnsByPosition) {
    return say(
      "Only alternates direction",
      "You followed the hint and took turns between across and down, which is a good start. Note 3 asks for a little more: if a word does not fit in this turn's direction, try the other before you skip it.",
    );
  }
  if (followsOnly((place, before) => before.slice(0, 1).some((first) => crosses(place, first)))) {
    return say(
      "Only crosses the first word",
      "A new word may cross any word on the grid, across as well as down.",
    );
  }
  if (followsOnly((place, before) => before.filter((other) => crosses(other, place)).length <= 1)) {
    return say(
      "Allows only one crossing",
      "A word may use several letters that are already on the grid, as `loon` does in the handout.",
    );
  }
  if (everyFit((place, _, { frame }) => !liesIn(place, inset(frame, 1)))) {
    return say(
      "Stops short of the edge",
      "Every missed word needed an outer row or column. Rows and columns 0 and 19 are part of the grid: check your `<` and `<=`.",
    );
  }
  return undefined;
}

function diagnoseStrays(all: readonly Analysis[]): Diagnosis[] {
  const failing = all.flatMap(({ reading, frame, words }) =>
    reading?.legality.strays.length ? [{ ...reading, frame, words }] : [],
  );
  if (failing.length < FEWEST_CASES) return [];
  const say = (title: string, advice: string): Diagnosis[] => [{ code: "stray-word", title, advice }];
  const everyCase = (test: (run: Placement, grid: (typeof failing)[number]) => boolean): boolean =>
    failing.every((grid) => grid.legality.strays.some((run) => test(run, grid)));

  const foreign = failing.filter(({ letters, words }) =>
    letters.some(({ letter }) => !words.join("").includes(letter)),
  );
  if (foreign.length > failing.length / 2) {
    return say(
      "Uses letters that are not in the list",
      "The grid must start empty on every call, and the words must come from the list that is passed in, not from a list of your own.",
    );
  }
  const wraps = everyCase((run, { frame, words, letters }) => {
    const { height, width } = boxRound(letters);
    const isPiece = words.some(
      (word) => word !== run.word && (word.startsWith(run.word) || word.endsWith(run.word)),
    );
    return isPiece && (run.direction === "down" ? height === frame.height : width === frame.width);
  });
  if (wraps)
    return say(
      "Wraps at the edge",
      "A word that runs off one side comes back on the other. In Python a negative index counts from the end, so check for one before you use it.",
    );
  if (
    everyCase((run, { words }) =>
      words.some((word) => word.length > 1 && run.word.length > word.length && run.word.includes(word)),
    )
  ) {
    return say(
      "Does not check the ends of a word",
      "The cell just before a word and the cell just after it must be empty.",
    );
  }
  const liesAlongside = everyCase(
    (run, { legality }) =>
      lettersOf(run).filter(({ row, col }) =>
        legality.placed.some((other) => crosses(other, { word: "x", row, col, direction: run.direction })),
      ).length >= 2,
  );
  if (liesAlongside)
    return say(
      "Does not check beside a word",
      "Each new letter needs empty cells on both sides of it, except where it crosses another word.",
    );
  return [];
}
