import type { Pictures } from "../../core/picture.js";
import type { Answerer, Ending, Program, Run, RunOptions, WrittenFile } from "../../core/program.js";
import { typeNothing, withForecast } from "../../core/type-ahead.js";
import type { Notation } from "../../languages/notation.js";
import { endedWell } from "../ending.js";
import { splitPlainRun } from "./dialogue/plain-turns.js";
import { type GeneralInput, type GeneralOptions, stopsAfterInput, typedLines } from "./input.js";
import { dropMatchingLines, ignoredLinePatterns } from "./output/lines.js";
import { parsePictures } from "./pictures/schema.js";
import { type Exchange, printedIn, type Transcript } from "./transcript.js";

export interface PlaySettings {
  options: GeneralOptions;
  notation: Notation;
}

interface Played {
  run: Run;
  turns: Exchange[];
  pause?: string;
}

/** Stands for an object's address, which differs from run to run. */
const ADDRESS_PLACEHOLDER = "…";
/** Stands for the bytes of a figure's file. What the figure says is compared instead. */
const FIGURE_PLACEHOLDER = "(a figure)";
const PAUSE = /[^\n]*\b(press|hit)\b[^\n]*\b(enter|return|key)\b[^\n]*\n?$/i;
/** Only this many characters at the end of a turn are searched, so that `PAUSE` stays fast on long output. */
const MAX_PAUSE_LENGTH = 200;
/** A program that still reads this many times after the end of input is taken to be in an endless loop. */
const MAX_READS_AT_END = 20;
/** Characters kept of each turn of a run that was cut off: enough to show what it was doing. */
const MAX_CUT_OFF_TURN_LENGTH = 2000;
/** A message about a mistake comes early, and each line that is sought costs a search. */
const MAX_LINES_SOUGHT = 50;

/** Runs a case, and keeps what is judged of it. */
export async function play(
  input: GeneralInput,
  program: Program,
  model: Transcript | undefined,
  { options, notation }: PlaySettings,
): Promise<Transcript> {
  const played = await runCase(input, program, model);
  const { run, pause } = played;
  const turns = run.isPlain || model?.isPlain ? splitPlainRun(run, model) : played.turns;
  const ignored = ignoredLinePatterns(input, options);
  const comparable = (text: string): string =>
    dropMatchingLines(text.replace(notation.address, ADDRESS_PLACEHOLDER), ignored);
  const pictures = parsePictures(run.pictures);
  const files = collectFiles(run.written, pictures, options, comparable);
  const { value, args, raised, missing, doubt, exitStatus, usedChance, unscriptedDraw, seeding } = run;
  // To end with a status is a way to finish. The status counts only where the case asks for it.
  const hasFinished = (exitStatus !== undefined && run.ending.kind === "crash") || turns.at(-1)?.isWaiting;
  const ending: Ending = hasFinished ? { kind: "finished" } : run.ending;
  const { output = "", contains = [], reply = [] } = input.expect ?? {};
  return {
    turns: clipIfCutOff(turns, run).map((turn) => ({ ...turn, printed: comparable(turn.printed) })),
    ending,
    files: files.length > 0 ? files : undefined,
    pictures,
    pause,
    asError: findPrintedAsError(run, model ? printedIn(model) : [output, ...contains, ...reply].join("\n")),
    value,
    args,
    raised,
    missing,
    doubt,
    exitStatus,
    usedChance,
    unscriptedDraw,
    seeding,
    isPlain: run.isPlain,
    printedCrLf: run.printedCrLf,
    failedCell: run.failedCell,
  };
}

async function runCase(
  input: GeneralInput,
  program: Program,
  model: Transcript | undefined,
): Promise<Played> {
  const { argv, stdin, files: given, draws } = input;
  // The program must write its answer files itself, so any that were handed in are taken away first.
  const absent = input.expect
    ? Object.keys(input.expect.files ?? {})
    : model?.files?.flatMap(({ path, isOwnData }) => (isOwnData ? [] : [path]));
  const lines = typedLines(input);
  const runOptions: RunOptions = {
    argv,
    stdin,
    files: given,
    draws,
    absent,
    detailed: true,
    // Only a host can stop a program when it reads.
    lines: stopsAfterInput(input) ? undefined : lines,
    plain: model?.isPlain,
  };
  const start = (answer?: Answerer): Promise<Run> => {
    if ("call" in input) return program.call(input.call, input.args, { ...runOptions, floats: input.floats });
    return "eval" in input
      ? program.evaluate(input.eval, runOptions, answer)
      : program.converse(answer ?? typeNothing, runOptions);
  };
  if (lines) return converse(lines, stopsAfterInput(input), start);
  const run = await start();
  return { run, turns: [{ printed: run.output }] };
}

function collectFiles(
  written: readonly WrittenFile[],
  pictures: Pictures | undefined,
  { ignoreFiles = [] }: GeneralOptions,
  comparable: (text: string) => string,
): WrittenFile[] {
  const compared = written.filter(
    ({ path }) => !ignoreFiles.some((pattern) => new RegExp(pattern).test(path)),
  );
  return compared.map((file) => {
    const isFigure = pictures?.files?.includes(file.path);
    if (isFigure) return { path: file.path, text: FIGURE_PLACEHOLDER, isOwnData: file.isOwnData };
    return { ...file, text: comparable(file.text) };
  });
}

function findPrintedAsError(
  { output, errors, ending, exitStatus }: Run,
  expected: string,
): string | undefined {
  // A message that is given to `exit` goes to standard error too.
  const said =
    errors + (exitStatus === undefined ? "" : (ending.detail ?? "").replace(/^exit status \d+/, ""));
  if (said === "") return undefined;
  const lines = expected.split("\n", MAX_LINES_SOUGHT).map((line) => line.trim());
  return lines.find((line) => /\p{L}{2}/u.test(line) && said.includes(line) && !output.includes(line));
}

/**
 * Types the lines one by one. After the last it answers one closing pause, and then ends the input or stops the
 * program.
 */
async function converse(
  lines: readonly string[],
  stops: boolean,
  start: (answer: Answerer) => Promise<Run>,
): Promise<Played> {
  const shown: string[] = [];
  let pause: string | undefined;
  let beforeEnd: string | undefined;
  let readsAtEnd = 0;
  const answer: Answerer = (raw) => {
    if (beforeEnd !== undefined) return ++readsAtEnd > MAX_READS_AT_END ? undefined : null;
    const printed = raw.replaceAll("\r\n", "\n");
    if (shown.length < lines.length) {
      shown.push(printed);
      return lines[shown.length - 1];
    }
    if (pause === undefined) {
      pause = findClosingPause(printed, shown);
      if (pause !== undefined) return "";
    }
    beforeEnd = printed;
    return stops ? undefined : null;
  };
  const run = await start(withForecast(answer, () => ({ lines, end: stops ? "stop" : "end-of-input" })));

  const turns: Exchange[] = run.turns.slice(0, shown.length);
  const [next = "", afterPause = ""] = run.turns.slice(shown.length).map(({ printed }) => printed);
  // What came before a pause belongs to the turn after it.
  const carried = pause === undefined ? "" : next.slice(0, -pause.length);
  const last = pause === undefined ? next : afterPause;
  if (beforeEnd === undefined) turns.push({ printed: carried + last });
  else if (stops) turns.push({ printed: carried + beforeEnd, isWaiting: true });
  else turns.push({ printed: carried + beforeEnd, typed: null }, { printed: last.slice(beforeEnd.length) });
  return { run, turns, pause };
}

/** A prompt that was shown before is no pause: the program is going round its loop again. */
function findClosingPause(printed: string, earlier: readonly string[]): string | undefined {
  const pause = PAUSE.exec(printed.slice(-MAX_PAUSE_LENGTH))?.[0];
  return pause && !earlier.some((turn) => turn.includes(pause.trim())) ? pause : undefined;
}

/** Shortens the output of a run that was cut off at a limit. Other runs are compared, so they stay whole. */
function clipIfCutOff(turns: Exchange[], { ending }: Run): Exchange[] {
  if (endedWell(ending) || ending.kind === "crash") return turns;
  return turns.map((turn) => ({ ...turn, printed: turn.printed.slice(0, MAX_CUT_OFF_TURN_LENGTH) }));
}
