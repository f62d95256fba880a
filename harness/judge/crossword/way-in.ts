import type { Ending, Json, Program, Run } from "../../run/program.js";
import { minBy } from "../../support/lists.js";
import type { Sample } from "./habits.js";
import { readGrid } from "./reader/read-grid.js";

export const ENTRY = "crossword";

/** Each kind is a method in driver/attempt.py. */
type Kind = "direct" | "bare" | "own-test" | "shared-list" | "guess" | "literals" | "typed";

const TYPING = {
  spaces: (words: readonly string[]): string[] => [words.join(" ")],
  commas: (words: readonly string[]): string[] => [words.join(",")],
  "comma and space": (words: readonly string[]): string[] => [words.join(", ")],
  "count first": (words: readonly string[]): string[] => [String(words.length), ...words],
  "a line each": (words: readonly string[]): string[] => [...words, ""],
};

/** How to get a list into a program, and where its grid then is. */
export interface Way {
  kind: Kind;
  entry: string;
  typing?: keyof typeof TYPING;
  /** `printed`, `after` the call, `returned`, `file NAME` or `global NAME`. */
  place: string;
}

export interface Setup {
  way: Way;
  /** The signature is not `crossword(L)`. */
  hasOtherSignature: boolean;
  /** What it did with a few easy lists, so that even a suite of one case shows its habits. */
  probes: Sample[];
}

export interface Seen {
  ending: Ending;
  /** The text that holds the grid. */
  text: string;
  /** What else it printed, where that is not the same text. */
  messages: string;
  left: string[];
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
const LONGEST_TEXT = 100_000;

export async function callProgram(program: Program, way: Way, words: readonly string[]): Promise<Seen> {
  const run = await attempt(program, way, words, way.place !== "printed");
  return seenAt(run, way.place);
}

/** The handout's way if it works; otherwise the first other way that gives the best grid for an easy list. */
export async function findWayIn(program: Program): Promise<Setup> {
  const plain = await attempt(program, DIRECT, PROBES[0]!, false);
  const isStuck = plain.ending.kind !== "finished" && plain.ending.kind !== "crash";
  if (isStuck && plain.ending.trace?.[0]?.function === ENTRY)
    return { way: DIRECT, hasOtherSignature: false, probes: [] };
  if (merit(seenAt(plain, "printed"), PROBES[0]!) >= PERFECT)
    return withProbes(program, DIRECT, false, plain);

  const signatures = (await survey(program, false)).functions;
  const own = signatures.find(({ name }) => name === ENTRY);
  const ways = isStuck
    ? [{ ...DIRECT, kind: "bare" as const }]
    : otherWays(own, signatures, (await survey(program, true)).tested);
  const hasOtherSignature = own !== undefined && (own.required > 1 || own.parameters === 0);
  for (const words of PROBES) {
    const way = await bestWay(program, ways, words);
    if (way) return withProbes(program, way, hasOtherSignature);
  }
  // Nothing gave a grid. The likeliest way shows the student what goes wrong.
  return {
    way: ways.find(({ kind }) => kind !== "direct" || !hasOtherSignature) ?? DIRECT,
    hasOtherSignature,
    probes: [],
  };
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
    return kinds.map((kind) => way(kind, ENTRY));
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

const PERFECT = 100;

async function bestWay(
  program: Program,
  ways: readonly Way[],
  words: readonly string[],
): Promise<Way | undefined> {
  const found: { way: Way; merit: number }[] = [];
  for (const way of ways) {
    const run = await attempt(program, way, words, true);
    for (const place of Object.keys(placesIn(run)))
      found.push({ way: { ...way, place }, merit: merit(seenAt(run, place), words) });
    // A program may print its grid from the caller, which is nearer the handout than one left in a variable.
    if (found.some((each) => each.merit >= PERFECT && !each.way.place.startsWith("global"))) break;
  }
  return minBy(
    found.filter((each) => each.merit > 0),
    (each) => -each.merit + (each.way.place.startsWith("global") ? 0.5 : 0),
  )?.way;
}

function merit({ text, ending }: Seen, words: readonly string[]): number {
  const reading = ending.kind === "finished" ? readGrid({ text, words }) : undefined;
  if (!reading) return 0;
  const { placed, isLegal } = reading.legality;
  // A word alone on a line is more likely an echo than a grid.
  const isDrawn = reading.rows > 1 || reading.layout.pitch.across > 1;
  if (isLegal && placed.length === words.length && isDrawn) return PERFECT;
  return isDrawn && placed.length > 0 ? 2 * placed.length + Number(isLegal) : 0;
}

async function withProbes(
  program: Program,
  way: Way,
  hasOtherSignature: boolean,
  first?: Run,
): Promise<Setup> {
  const probes: Sample[] = [];
  let takesNoList = false;
  for (const words of PROBES) {
    const run =
      first && words === PROBES[0] ? first : await attempt(program, way, words, way.place !== "printed");
    const { ending, text, left } = seenAt(run, way.place);
    takesNoList ||= reportOf(run).loose === true;
    if (ending.kind === "finished") probes.push({ text, words, left });
  }
  return { way, hasOtherSignature: hasOtherSignature || takesNoList, probes };
}

async function survey(program: Program, run: boolean): Promise<{ tested: string[]; functions: Signature[] }> {
  const { returned } = await program.drive({ kind: "survey", run });
  return (
    (returned as { tested: string[]; functions: Signature[] } | undefined) ?? { tested: [], functions: [] }
  );
}

function attempt(
  program: Program,
  { kind, entry, typing }: Way,
  words: readonly string[],
  everywhere: boolean,
): Promise<Run> {
  const lines: Json = typing ? TYPING[typing](words) : [];
  return program.drive({ kind, entry, words: [...words], lines, everywhere });
}

function reportOf({ returned }: Run): { found?: Record<string, string>; left?: string[]; loose?: boolean } {
  return (returned ?? {}) as ReturnType<typeof reportOf>;
}

/** The places where a grid might be, nearest to the handout first. */
function placesIn(run: Run): Record<string, string> {
  const { after = "", returned = "", ...globals } = reportOf(run).found ?? {};
  const files = Object.fromEntries(run.written.map(({ path, text }) => [`file ${path}`, text]));
  return { printed: run.output, returned, after, ...files, ...globals };
}

function seenAt(run: Run, place: string): Seen {
  const { [place]: text = "", ...others } = placesIn(run);
  const said = Object.entries(others).flatMap(([name, other]) => (name.startsWith("global") ? [] : [other]));
  const { ending } = run;
  const clip = (all: string): string => {
    const most = ending.kind === "finished" ? LONGEST_TEXT : 2000;
    return all.length <= most ? all : `${all.slice(0, most / 2)}\n…\n${all.slice(-most / 2)}`;
  };
  return {
    ending,
    text: clip(text),
    messages: clip([...said, run.errors].join("\n").trim()),
    left: reportOf(run).left ?? [],
  };
}
