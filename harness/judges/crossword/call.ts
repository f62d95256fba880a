// Calls a program in a given way, and picks out the text that holds its grid.
import type { Ending, Program, Run } from "../../core/program.js";
import type { Json } from "../../support/json.js";

/** Each kind is a method in driver/attempt.py. */
export type CallKind = "direct" | "bare" | "own-test" | "shared-list" | "guess" | "literals" | "typed";

export const TYPING = {
  spaces: (words: readonly string[]): string[] => [words.join(" ")],
  commas: (words: readonly string[]): string[] => [words.join(",")],
  "comma and space": (words: readonly string[]): string[] => [words.join(", ")],
  "count first": (words: readonly string[]): string[] => [String(words.length), ...words],
  "a line each": (words: readonly string[]): string[] => [...words, ""],
};

/** How to get a list into a program, and where its grid then is. */
export interface Way {
  kind: CallKind;
  entry: string;
  typing?: keyof typeof TYPING;
  /** How many of the file's own tests come before the one that gets our words. */
  skip?: number;
  /** `printed`, `after` the call, `returned`, `file NAME` or `global NAME`. */
  place: string;
}

export interface Seen {
  ending: Ending;
  /** The text that holds the grid. */
  text: string;
  /** What else it printed, where that is not the same text. */
  messages: string;
  left: string[];
  /** The middle of a long printout was dropped, and messages with it. */
  isClipped?: boolean;
}

/** What is kept of a printout: enough for a grid after every word, and a bound on a class's memory. */
const LONGEST_TEXT = 100_000;
/** The output of a run that did not finish is only shown, never read. */
const LONGEST_UNFINISHED_TEXT = 2000;

export async function callProgram(program: Program, way: Way, words: readonly string[]): Promise<Seen> {
  const run = await runWay(program, way, words, way.place !== "printed");
  return seenAt(run, way.place);
}

/** With `everywhere`, the driver also draws any grid that is returned or left in a global. */
export function runWay(
  program: Program,
  { kind, entry, typing, skip = 0 }: Way,
  words: readonly string[],
  everywhere: boolean,
): Promise<Run> {
  const lines: Json = typing ? TYPING[typing](words) : [];
  return program.drive({ kind, entry, words: [...words], lines, skip, everywhere });
}

export function reportOf({ returned }: Run): {
  found?: Record<string, string>;
  left?: string[];
  loose?: boolean;
} {
  return (returned ?? {}) as ReturnType<typeof reportOf>;
}

/** The places where a grid might be, nearest to the handout first. */
export function placesIn(run: Run): Record<string, string> {
  const { after = "", returned = "", ...globals } = reportOf(run).found ?? {};
  const files = Object.fromEntries(run.written.map(({ path, text }) => [`file ${path}`, text]));
  return { printed: run.output, returned, after, ...files, ...globals };
}

export function seenAt(run: Run, place: string): Seen {
  const { [place]: text = "", ...others } = placesIn(run);
  const said = Object.entries(others).flatMap(([name, other]) => (name.startsWith("global") ? [] : [other]));
  const { ending } = run;
  const clip = (all: string): string => {
    const most = ending.kind === "finished" ? LONGEST_TEXT : LONGEST_UNFINISHED_TEXT;
    return all.length <= most ? all : `${all.slice(0, most / 2)}\n…\n${all.slice(-most / 2)}`;
  };
  return {
    ending,
    text: clip(text),
    messages: clip([...said, run.errors].join("\n").trim()),
    left: reportOf(run).left ?? [],
    ...(text.length > LONGEST_TEXT && { isClipped: true }),
  };
}
