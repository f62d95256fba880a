// Calls a program in a given way, and picks out the text that holds its grid.
import { textEvidence } from "../../core/evidence.js";
import type { Evidence } from "../../core/finding.js";
import type { Ending, Program, Run } from "../../core/program.js";
import { GRID_SIZE } from "../../../reference/crossword/grid.js";
import { type Excerpt, excerptOf, joinEnds, shownLines } from "./excerpt.js";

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
  /** For `guess`: the value of each argument whose name says nothing. `length` is that of the list. */
  filler?: number | "length";
  /** For `guess`: other values for some arguments, by name. */
  overrides?: Record<string, number>;
  /** What is typed at prompts, in place of a blank line. With `typing`, it is typed once, before the words. */
  answer?: number;
  /** `printed`, `after` the call, `returned`, in an `argument`, `file NAME` or `global NAME`. */
  place: string;
}

/** What a program did with a list. The excerpt is the text that holds the grid. */
export interface Seen extends Excerpt {
  ending: Ending;
  place: string;
  /** All that it printed, if that is not just `text`. */
  printed?: string;
  /** What it returned or wrote to files. */
  unprinted: string;
  left: string[];
  /** The middle of some long text was dropped, and messages with it. */
  isClipped: boolean;
}

interface Report {
  /** By place: the text, or its two ends and the number of line breaks between them. */
  found?: Record<string, string | [string, number, string]>;
  left?: string[];
  /** The words were passed one by one, or in a single text. */
  loose?: boolean;
  /** The parameters whose values were made up. */
  invented?: string[];
}

/** What is kept of a printout: enough for a grid after every word, and a bound on a class's memory. */
const LONGEST_TEXT = 100_000;
/** The output of a run that did not finish is only shown, never read. */
const LONGEST_UNFINISHED_TEXT = 2000;
/** Room for a grid with a rule under each row, and some messages. */
const LINES_SHOWN = 60;

export async function callProgram(program: Program, way: Way, words: readonly string[]): Promise<Seen> {
  const run = await runWay(program, way, words, way.place !== "printed");
  return seenAt(run, way.place);
}

/** With `everywhere`, the driver also draws any grid that is returned or left in a variable. */
export function runWay(
  program: Program,
  way: Way,
  words: readonly string[],
  everywhere: boolean,
): Promise<Run> {
  const { kind, entry, skip = 0, filler = GRID_SIZE, overrides = {} } = way;
  const [lines, answer] = [typedLines(way, words), String(way.answer ?? "")];
  return program.drive({
    kind,
    entry,
    words: [...words],
    lines,
    answer,
    skip,
    filler,
    overrides,
    everywhere,
  });
}

export function typedLines({ typing, answer }: Way, words: readonly string[]): string[] {
  return typing ? [...(answer === undefined ? [] : [String(answer)]), ...TYPING[typing](words)] : [];
}

export function reportOf({ returned }: Run): Report {
  return (returned ?? {}) as Report;
}

/** The places where a grid might be, nearest to the handout first. */
export function placesIn(run: Run): Record<string, Excerpt> {
  const most = run.ending.kind === "finished" ? LONGEST_TEXT : LONGEST_UNFINISHED_TEXT;
  const found = Object.entries(reportOf(run).found ?? {}).map(([place, text]): [string, Excerpt] => [
    place,
    typeof text === "string" ? { text } : joinEnds(...text),
  ]);
  const nothing = { text: "" };
  const { returned = nothing, after = nothing, ...variables } = Object.fromEntries(found);
  const files = Object.fromEntries(
    run.written.map(({ path, text }) => [`file ${path}`, excerptOf(text, most)]),
  );
  return { printed: excerptOf(run.output, most), returned, after, ...files, ...variables };
}

export function seenAt(run: Run, wanted: string): Seen {
  // A run that did not finish left no grid, so what it printed is all that there is to show.
  const place = run.ending.kind === "finished" ? wanted : "printed";
  const places = placesIn(run);
  const excerpt = places[place] ?? { text: "" };
  const textsAt = (pattern: RegExp): string[] =>
    Object.entries(places).flatMap(([name, { text }]) => (pattern.test(name) && text !== "" ? [text] : []));
  const printed = [...textsAt(/^(printed|after)$/), run.errors].filter(Boolean).join("\n");
  return {
    ...excerpt,
    ending: run.ending,
    place,
    ...(printed !== excerpt.text && { printed }),
    unprinted: excerptOf(textsAt(/^(returned$|file )/).join("\n"), LONGEST_TEXT).text,
    left: reportOf(run).left ?? [],
    isClipped: Object.values(places).some(({ gap }) => gap),
  };
}

/** The text that should hold the grid, under a caption that says where it came from. */
export function outputEvidence(seen: Seen): Evidence {
  const [where = "", ...name] = seen.place.split(" ");
  const captions: Record<string, string> = {
    returned: "What it returned, as the grader draws it",
    argument: "The grid that it filled in, as the grader draws it",
    file: `What it wrote to ${name.join(" ")}`,
    global: `The grid in ${name.join(" ")}, as the grader draws it`,
  };
  return textEvidence(captions[where] ?? "What it printed", shownLines(seen, LINES_SHOWN), LINES_SHOWN);
}
