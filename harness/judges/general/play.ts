import type { Ending, Program, Run } from "../../core/program.js";
import type { Json } from "../../support/json.js";
import type { GeneralInput } from "./input.js";

/** What a program printed, and what it then got: a line, or `null` for the end of input. */
export interface Exchange {
  printed: string;
  /** Absent only from the last. */
  typed?: string | null;
}

export interface Transcript {
  turns: Exchange[];
  ending: Ending;
  returned?: Json;
  /** The arguments as the function left them, if it changed any. */
  argsAfter?: Json[];
  /** A closing "Press Enter to exit". It is answered, and left out of the turns. */
  pause?: string;
}

const PAUSE = /[^\n]*\b(press|hit)\b[^\n]*\b(enter|return|key)\b[^\n]*\n?$/i;
/** Only this many characters at the end of a turn are searched, so that `PAUSE` stays fast on long output. */
const LONGEST_PAUSE = 200;
/** A program that still reads this many times after the end of input is taken to be in an endless loop. */
const MOST_READS_AT_END = 20;
/** Characters kept of each turn of a run that was cut off: enough to show what it was doing. */
const KEPT_WHEN_CUT_OFF = 2000;

export function printedIn({ turns }: Transcript): string {
  return turns.map(({ printed }) => printed).join("");
}

export async function play(input: GeneralInput, program: Program): Promise<Transcript> {
  if ("input" in input) return converse(input.input, program);
  const run = await program.drive(input);
  const [returned = null, argsAfter] = Array.isArray(run.returned) ? run.returned : [];
  const isChanged = argsAfter !== undefined && JSON.stringify(argsAfter) !== JSON.stringify(input.args);
  const turns = clipped([{ printed: run.output }], run);
  return { turns, ending: run.ending, returned, ...(isChanged && { argsAfter: argsAfter as Json[] }) };
}

async function converse(lines: readonly string[], program: Program): Promise<Transcript> {
  const shown: string[] = [];
  let pause: string | undefined;
  let beforeEnd: string | undefined;
  let readsAtEnd = 0;
  const run = await program.converse((raw) => {
    if (beforeEnd !== undefined) return ++readsAtEnd > MOST_READS_AT_END ? undefined : null;
    const printed = raw.replaceAll("\r\n", "\n");
    if (shown.length < lines.length) return lines[shown.push(printed) - 1];
    if (pause === undefined && (pause = closingPause(printed, shown)) !== undefined) return "";
    beforeEnd = printed;
    return null;
  });

  const turns: Exchange[] = run.turns.slice(0, shown.length);
  const [next = "", afterPause = ""] = run.turns.slice(shown.length).map(({ printed }) => printed);
  const [carried, last] = pause === undefined ? ["", next] : [next.slice(0, -pause.length), afterPause];
  if (beforeEnd === undefined) turns.push({ printed: carried + last });
  else turns.push({ printed: carried + beforeEnd, typed: null }, { printed: last.slice(beforeEnd.length) });
  return { turns: clipped(turns, run), ending: run.ending, ...(pause !== undefined && { pause }) };
}

/** A prompt that was shown before is no pause: the program is going round its loop again. */
function closingPause(printed: string, earlier: readonly string[]): string | undefined {
  const pause = PAUSE.exec(printed.slice(-LONGEST_PAUSE))?.[0];
  return pause && !earlier.some((turn) => turn.includes(pause.trim())) ? pause : undefined;
}

/** Shortens the output of a run that was cut off at a limit. Other runs are compared, so they stay whole. */
function clipped(turns: Exchange[], { ending }: Run): Exchange[] {
  if (ending.kind === "finished" || ending.kind === "crash") return turns;
  return turns.map((turn) => ({ ...turn, printed: turn.printed.slice(0, KEPT_WHEN_CUT_OFF) }));
}
