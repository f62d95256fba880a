// Finds out how to get a list of words into a program, and where its grid then appears.
import { GRID_SIZE } from "../../../reference/crossword/grid.js";
import type { Program, Run } from "../../core/program.js";
import { minBy, sum, unique } from "../../support/lists.js";
import { type CallKind, placesIn, reportOf, runWay, seenAt, TYPING, type Way } from "./call.js";
import type { Observation } from "./conventions.js";
import { readGrid } from "./reader/read-grid.js";

export const ENTRY = "crossword";

export interface Setup {
  way: Way;
  /** The signature is not `crossword(L)`. */
  hasOtherSignature: boolean;
  /** A call with just the list works, whatever the function's name. */
  takesListAlone: boolean;
  /** What the grader had to make up, in words. A size of 20 is the handout's own figure, and is not listed. */
  invented: string[];
  /** What it did with a few easy lists, so that even an assignment of one case shows its conventions. */
  probes: Observation[];
}

interface Signature {
  name: string;
  parameters: number;
  required: number;
  usesParameters: boolean;
}

interface Survey {
  functions: Signature[];
  /** The functions to which the file's own tests hand a list of words. */
  tested: string[];
  /** The file reads the keyboard somewhere. */
  asks: boolean;
}

/** One run on an easy list. */
interface Probe {
  words: readonly string[];
  run: Run;
}

const DIRECT: Way = { kind: "direct", entry: ENTRY, place: "printed" };
// Any order, either direction first, and strict alternation all place every one of these.
const EASY_LISTS = [["blanket", "kiwis"], ["fjord"], ["hinge", "pudgy"]];

/** The score of a legal grid with every word. It is far above what any number of faulty grids can reach. */
const RIGHT_GRID = 100;
const ALL_RIGHT = RIGHT_GRID * EASY_LISTS.length;
/** In a faulty grid, one more word counts for more than being legal. */
const PER_WORD = 2;
const FOR_BEING_LEGAL = 1;
/** Only breaks ties: a grid that is printed or returned is nearer the handout than one left in a variable. */
const VARIABLE_PENALTY = 0.5;
/** Each candidate function costs three runs, and the right one is nearly always among the first few. */
const MOST_CANDIDATES = 3;
/** With a flag such as `crossword(L, show)`, the file's first test or two may be ones that print nothing. */
const TESTS_TO_SKIP = [1, 2];
/** An unknown argument is most often the grid's size; otherwise the middle row, or the number of words. */
const FILLERS = [GRID_SIZE, GRID_SIZE / 2, "length"] as const;
/** A value that is given in place of 20, to see whether the grid grows with it. */
const LARGER_SIZE = 24;

/**
 * The handout's way if it works; otherwise the first other way that gives the best grids for the easy lists.
 * For example, a `crossword(L)` that returns its grid scores 0 at "printed" and 300 at "returned".
 */
export async function findWayIn(program: Program): Promise<Setup> {
  const direct = await probe(program, DIRECT);
  const limit = direct.slice(0, 1).find(({ run }) => hitsLimit(run))?.run.ending;
  if (limit?.trace?.[0]?.function === ENTRY || scoreAt(direct, "printed") === ALL_RIGHT)
    return setupOf(DIRECT, direct, false);

  const unrun = await survey(program, false);
  const signatures = unrun.functions;
  const own = signatures.find(({ name }) => name === ENTRY);
  const ways = limit
    ? [{ ...DIRECT, kind: "bare" as const }]
    : otherWays(own, { ...unrun, tested: (await survey(program, true)).tested });
  const cannotTakeList = own !== undefined && (own.required > 1 || own.parameters === 0);
  const best = await bestWay(ways, async (way) => (way === DIRECT ? direct : probe(program, way)));
  if (best) {
    const needsMore = best.way.kind === "own-test" && (own?.parameters ?? 0) > 1;
    const { parameters = 0, required = 0 } = signatures.find(({ name }) => name === best.way.entry) ?? {};
    const setup = setupOf(best.way, best.probes, cannotTakeList || needsMore);
    const takesListAlone =
      setup.takesListAlone || (parameters > 0 && required <= 1 && !setup.hasOtherSignature);
    return { ...setup, takesListAlone, invented: await inventedValues(program, best.way, best.probes) };
  }
  // Nothing gave a grid. The likeliest way shows the student what goes wrong.
  return setupOf(ways.find((way) => way !== DIRECT || !cannotTakeList) ?? DIRECT, [], cannotTakeList);
}

function otherWays(own: Signature | undefined, { functions, tested, asks }: Survey): Way[] {
  const way = (kind: CallKind, entry: string): Way => ({ kind, entry, place: "printed" });
  const guessesFor = (name: string): Way[] => {
    const hasUnknowns = functions.some((each) => each.name === name && each.required > 1);
    return (hasUnknowns ? FILLERS : [GRID_SIZE]).map((filler) => ({ ...way("guess", name), filler }));
  };
  // A prompt that a blank line does not satisfy most often asks for the grid's size.
  const withSizeTyped = (ways: readonly Way[]): Way[] =>
    asks ? ways.map((each) => ({ ...each, answer: GRID_SIZE })) : [];
  if (own && own.parameters > 0) {
    const usual = [DIRECT, way("own-test", ENTRY)];
    return [
      ...usual,
      // A function that takes a list must use it: swapping lists elsewhere would rescue one that ignores it.
      ...(own.usesParameters ? [way("shared-list", ENTRY)] : []),
      ...(own.parameters > 1 ? TESTS_TO_SKIP.map((skip) => ({ ...way("own-test", ENTRY), skip })) : []),
      ...withSizeTyped(usual),
      ...(own.required > 1 ? guessesFor(ENTRY) : []),
    ];
  }
  const withParameters = functions.filter(({ parameters }) => parameters > 0).map(({ name }) => name);
  const guesses = likeliest(withParameters.reverse()).flatMap(guessesFor);
  const ownTests = likeliest(tested).map((name) => way("own-test", name));
  const literals = way("literals", own?.name ?? "");
  const typed = Object.keys(TYPING).map((typing) => ({
    ...way("typed", literals.entry),
    typing: typing as Way["typing"],
  }));
  const prompted = [...typed, ...withSizeTyped([literals, ...typed])];
  if (own) return [...ownTests, literals, ...guesses, ...prompted];
  if (ownTests.length + guesses.length === 0) return [literals, DIRECT, ...prompted];
  return [...ownTests, DIRECT, ...guesses, literals, ...prompted];
}

/** The made-up values of a way. A 20 is left out if it is the size: given 24 instead, the program draws a larger grid. */
async function inventedValues(program: Program, way: Way, probes: readonly Probe[]): Promise<string[]> {
  const [first] = probes;
  if (!first) return [];
  const extent = (run: Run): number => {
    const reading = readGrid({ text: seenAt(run, way.place).text, words: first.words });
    return run.ending.kind === "finished" && reading ? reading.rows + (reading.cols ?? 0) : 0;
  };
  const growsWith = async (change: Partial<Way>): Promise<boolean> =>
    extent(await runWay(program, { ...way, ...change }, first.words, true)) > extent(first.run);
  const invented: string[] = [];
  for (const name of unique(probes.flatMap(({ run }) => reportOf(run).invented ?? []))) {
    const isSize = way.filler === GRID_SIZE && (await growsWith({ overrides: { [name]: LARGER_SIZE } }));
    if (!isSize) invented.push(`a value for \`${name}\``);
  }
  if (way.answer !== undefined && !(await growsWith({ answer: LARGER_SIZE })))
    invented.push(`the answer ${way.answer} for its prompts`);
  return invented;
}

/** The names most like that of the main function: `make_crossword`, then `build`, then `check`. */
function likeliest(names: readonly string[]): string[] {
  const patterns = [/cross/i, /main|puzzle|build|make|creat|generat/i, /./];
  const rank = (name: string): number => patterns.findIndex((pattern) => pattern.test(name));
  return names.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_CANDIDATES);
}

async function bestWay(
  ways: readonly Way[],
  probesOf: (way: Way) => Promise<Probe[]>,
): Promise<{ way: Way; probes: Probe[] } | undefined> {
  const found: { way: Way; probes: Probe[]; score: number }[] = [];
  for (const way of ways) {
    const probes = await probesOf(way);
    const printsCrossings = probes.some(
      (each) => each.words.length > 1 && gridScore(each, "printed") === RIGHT_GRID,
    );
    // A program that prints its grids is judged on them, even if a better one lies in a variable.
    const places = printsCrossings
      ? ["printed", "after"]
      : unique(probes.flatMap(({ run }) => Object.keys(placesIn(run))));
    for (const place of places) {
      const score = scoreAt(probes, place) - (/^(global|argument)/.test(place) ? VARIABLE_PENALTY : 0);
      found.push({ way: { ...way, place }, probes, score });
    }
    if (found.some(({ score }) => score === ALL_RIGHT)) break;
  }
  return minBy(
    found.filter(({ score }) => score > 0),
    ({ score }) => -score,
  );
}

/** One run for each easy list, or fewer if the program meets a limit. */
async function probe(program: Program, way: Way): Promise<Probe[]> {
  const probes: Probe[] = [];
  for (const words of EASY_LISTS) {
    const run = await runWay(program, way, words, true);
    probes.push({ words, run });
    if (hitsLimit(run)) break;
  }
  return probes;
}

function hitsLimit({ ending }: Run): boolean {
  return ending.kind !== "finished" && ending.kind !== "crash";
}

function scoreAt(probes: readonly Probe[], place: string): number {
  const scored = probes.map((each) => ({ ...each, score: gridScore(each, place) }));
  // One word alone could be an echo, so it counts only beside a grid of several.
  const hasGrid = scored.some(({ score, words }) => score > 0 && words.length > 1);
  return hasGrid ? sum(scored.map(({ score }) => score)) : 0;
}

/** How much the text at a place looks like the puzzle. A legal grid with `blanket` but no `kiwis` scores 3. */
function gridScore({ run, words }: Probe, place: string): number {
  const { text, ending } = seenAt(run, place);
  const reading = ending.kind === "finished" ? readGrid({ text, words }) : undefined;
  if (!reading) return 0;
  const { placed, isLegal } = reading.legality;
  // A word alone on a line is more likely an echo than a grid.
  const isDrawn = reading.rows > 1 || words.length === 1 || reading.layout.pitch.across > 1;
  if (!isDrawn || placed.length === 0) return 0;
  if (isLegal && placed.length === words.length) return RIGHT_GRID;
  return PER_WORD * placed.length + (isLegal ? FOR_BEING_LEGAL : 0);
}

function setupOf(way: Way, probes: readonly Probe[], hasOtherSignature: boolean): Setup {
  return {
    way,
    hasOtherSignature: hasOtherSignature || probes.some(({ run }) => reportOf(run).loose),
    takesListAlone: way.kind === "direct" || way.kind === "bare",
    invented: [],
    probes: probes.flatMap(({ run, words }) => {
      const { ending, text, left } = seenAt(run, way.place);
      return ending.kind === "finished" ? [{ text, words, left }] : [];
    }),
  };
}

async function survey(program: Program, run: boolean): Promise<Survey> {
  const { returned } = await program.drive({ kind: "survey", run });
  return (returned as Survey | undefined) ?? { functions: [], tested: [], asks: false };
}
