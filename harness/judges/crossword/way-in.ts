import type { Program, Run } from "../../core/program.js";
import { minBy, sum, unique } from "../../support/lists.js";
import { attempt, type Kind, placesIn, reportOf, type Seen, seenAt, TYPING, type Way } from "./call.js";
import type { Sample } from "./habits.js";
import { readGrid } from "./reader/read-grid.js";

export const ENTRY = "crossword";

export interface Setup {
  way: Way;
  /** The signature is not `crossword(L)`. */
  hasOtherSignature: boolean;
  /** What it did with a few easy lists, so that even an assignment of one case shows its habits. */
  probes: Sample[];
}

interface Signature {
  name: string;
  parameters: number;
  required: number;
  usesParameters: boolean;
}

const DIRECT: Way = { kind: "direct", entry: ENTRY, place: "printed" };
// Any order, either direction first, and strict alternation all place every one of these.
const PROBES = [["blanket", "kiwis"], ["fjord"], ["hinge", "pudgy"]];
const PERFECT = 100;

/** The handout's way if it works; otherwise the first other way that gives the best grid for an easy list. */
export async function findWayIn(program: Program): Promise<Setup> {
  const plain = await probe(program, DIRECT);
  const { ending } = plain[0]!;
  const isStuck = hitsLimit(plain[0]!);
  if (isStuck && ending.trace?.[0]?.function === ENTRY) return setupOf(DIRECT, plain, false);
  if (meritAt(plain, "printed") === PERFECT * PROBES.length) return setupOf(DIRECT, plain, false);

  const signatures = (await survey(program, false)).functions;
  const own = signatures.find(({ name }) => name === ENTRY);
  const ways = isStuck
    ? [{ ...DIRECT, kind: "bare" as const }]
    : otherWays(own, signatures, (await survey(program, true)).tested);
  const isOff = own !== undefined && (own.required > 1 || own.parameters === 0);
  const best = await bestWay(program, ways);
  if (best)
    return setupOf(
      best.way,
      best.runs,
      isOff || (best.way.kind === "own-test" && (own?.parameters ?? 0) > 1),
    );
  // Nothing gave a grid. The likeliest way shows the student what goes wrong.
  return setupOf(ways.find(({ kind }) => kind !== "direct" || !isOff) ?? DIRECT, [], isOff);
}

function otherWays(own: Signature | undefined, all: readonly Signature[], tested: readonly string[]): Way[] {
  const way = (kind: Kind, entry: string, typing?: Way["typing"]): Way => ({
    kind,
    entry,
    place: "printed",
    ...(typing && { typing }),
  });
  if (own && own.parameters > 0) {
    // A function that takes a list must use it: swapping lists elsewhere would rescue one that ignores it.
    const kinds: Kind[] = [
      "direct",
      "own-test",
      ...(own.usesParameters ? (["shared-list"] as const) : []),
      ...(own.required > 1 ? (["guess"] as const) : []),
    ];
    // With a flag, its first test may be one that prints nothing.
    const later = own.parameters > 1 ? [1, 2].map((skip) => ({ ...way("own-test", ENTRY), skip })) : [];
    return [...kinds.map((kind) => way(kind, ENTRY)), ...later];
  }
  const likeness = (name: string): number =>
    /cross/i.test(name) ? 0 : /main|puzzle|build|make|creat|generat/i.test(name) ? 1 : 2;
  const likeliest = (names: string[]): string[] =>
    names.toSorted((a, b) => likeness(a) - likeness(b)).slice(0, 3);
  const takers = likeliest(
    all
      .filter(({ parameters }) => parameters > 0)
      .map(({ name }) => name)
      .reverse(),
  );
  const starter = own?.name ?? "";
  return [
    ...(own || tested.length > 0 || takers.length > 0 ? [] : [way("literals", starter)]),
    ...likeliest([...tested]).map((name) => way("own-test", name)),
    ...(own ? [way("literals", starter)] : [way("direct", ENTRY)]),
    ...takers.map((name) => way("guess", name)),
    ...(own ? [] : [way("literals", starter)]),
    ...Object.keys(TYPING).map((typing) => way("typed", starter, typing as Way["typing"])),
  ];
}

async function bestWay(
  program: Program,
  ways: readonly Way[],
): Promise<{ way: Way; runs: Run[] } | undefined> {
  const found: { way: Way; runs: Run[]; merit: number }[] = [];
  for (const way of ways) {
    const runs = await probe(program, way, true);
    const printsCrossings = runs.some(
      (run, index) => PROBES[index]!.length > 1 && merit(seenAt(run, "printed"), PROBES[index]!) === PERFECT,
    );
    // A program that prints its grids is judged on them, even if a better one lies in a variable.
    const places = printsCrossings
      ? ["printed", "after"]
      : unique(runs.flatMap((run) => Object.keys(placesIn(run))));
    for (const place of places) {
      // A grid that the caller prints is nearer the handout than one left in a variable.
      found.push({
        way: { ...way, place },
        runs,
        merit: meritAt(runs, place) - (place.startsWith("global") ? 0.5 : 0),
      });
    }
    if (found.some((each) => each.merit === PERFECT * PROBES.length)) break;
  }
  return minBy(
    found.filter((each) => each.merit > 0),
    (each) => -each.merit,
  );
}

/** One run for each probe, or fewer if the program meets a limit. */
async function probe(program: Program, way: Way, everywhere = false): Promise<Run[]> {
  const runs: Run[] = [];
  for (const words of PROBES) {
    runs.push(await attempt(program, way, words, everywhere));
    if (hitsLimit(runs.at(-1)!)) break;
  }
  return runs;
}

function hitsLimit({ ending }: Run): boolean {
  return ending.kind !== "finished" && ending.kind !== "crash";
}

function meritAt(runs: readonly Run[], place: string): number {
  const merits = runs.map((run, index) => merit(seenAt(run, place), PROBES[index]!));
  // One word alone could be an echo, so it counts only beside a grid of several.
  return merits.some((each, index) => each > 0 && PROBES[index]!.length > 1) ? sum(merits) : 0;
}

function merit({ text, ending }: Seen, words: readonly string[]): number {
  const reading = ending.kind === "finished" ? readGrid({ text, words }) : undefined;
  if (!reading) return 0;
  const { placed, isLegal } = reading.legality;
  // A word alone on a line is more likely an echo than a grid.
  const isDrawn = reading.rows > 1 || words.length === 1 || reading.layout.pitch.across > 1;
  if (isLegal && placed.length === words.length && isDrawn) return PERFECT;
  return isDrawn && placed.length > 0 ? 2 * placed.length + Number(isLegal) : 0;
}

function setupOf(way: Way, runs: readonly Run[], hasOtherSignature: boolean): Setup {
  const probes = runs.flatMap((run, index) => {
    const { ending, text, left } = seenAt(run, way.place);
    return ending.kind === "finished" ? [{ text, words: PROBES[index]!, left }] : [];
  });
  return { way, hasOtherSignature: hasOtherSignature || runs.some((run) => reportOf(run).loose), probes };
}

async function survey(program: Program, run: boolean): Promise<{ tested: string[]; functions: Signature[] }> {
  const { returned } = await program.drive({ kind: "survey", run });
  return (
    (returned as { tested: string[]; functions: Signature[] } | undefined) ?? { tested: [], functions: [] }
  );
}
