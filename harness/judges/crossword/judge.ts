import { GRID_SIZE } from "../../../reference/crossword/grid.js";
import { textEvidence } from "../../core/evidence.js";
import type { Finding, Note } from "../../core/finding.js";
import type { Context, Judge, JudgedTrial, Review, Trial, Work } from "../../core/judge.js";
import { python } from "../../languages/python/language.js";
import { checkPythonStyle } from "../../languages/python/style.js";
import { isSource } from "../../languages/source-files.js";
import { range } from "../../support/lists.js";
import { assessGrid, wrongSize } from "./assess.js";
import { callProgram, type Seen } from "./call.js";
import { Conventions, type Observation } from "./conventions.js";
import { diagnose } from "./diagnose.js";
import { type CrosswordInput, type CrosswordOptions } from "./input.js";
import { interfaceFinding, reproduction } from "./interface.js";
import { checkName, checkOutputFile, checkOwnTests } from "./paperwork.js";
import { skipMessageFinding } from "./skip-messages.js";
import { findWayIn, type Setup } from "./way-in.js";

type Tried = Trial<CrosswordInput, Seen>;

interface ProgramFacts {
  conventions: Conventions;
  /** Faults of the whole program, by the words of the cases that they fail if nothing else does. */
  programFaults: Map<string, Finding>;
}

/** More than the letters of any list, so that fewer words always make the smaller example. */
const SIZE_PER_WORD = 1000;
/** If this share of the grids cannot be built in the order that was picked, the order is probably wrong. */
const DOUBTFUL_RETRIED_SHARE = 0.3;

export function crosswordJudge(options: CrosswordOptions): Judge<CrosswordInput, Seen, Setup, ProgramFacts> {
  return {
    prepare: findWayIn,
    play: ({ words }, program, { way }) => callProgram(program, way, words),
    study(trials, { probes }) {
      const finished = trials.filter(({ seen }) => seen.ending.kind === "finished");
      const conventions = new Conventions(
        [...probes, ...finished.map(observationOf)],
        options.allowReordering,
      );
      return { conventions, programFaults: wholeProgramFaults(finished, conventions) };
    },
    assess(trial, { habits: { conventions, programFaults }, setup, program }) {
      const { words } = trial.input;
      const finding =
        assessGrid(observationOf(trial), trial.seen, conventions, program.sources) ??
        programFaults.get(words.join());
      return finding
        ? [{ ...finding, input: words.join(", "), reproduce: reproduction(setup, words, program.main) }]
        : [];
    },
    review,
    smaller: ({ input }) => shorterLists(input.words).map((words) => ({ words })),
    size: ({ words }) => SIZE_PER_WORD * words.length + words.join("").length,
    inspect: (work, setup) => inspect(work, setup, options),
  };
}

function observationOf({ input, seen }: Tried): Observation {
  return { words: input.words, text: seen.text, left: seen.left };
}

function wholeProgramFaults(trials: readonly Tried[], conventions: Conventions): Map<string, Finding> {
  const analyses = trials.map((trial) => ({ trial, ...conventions.analyse(observationOf(trial)) }));
  const entry = (trial: Tried, finding: Finding): [string, Finding] => [trial.input.words.join(), finding];
  const shouldHaveCrossed = analyses.some(
    ({ misses, reading }) => misses.length > 0 || reading?.legality.isLegal === false,
  );
  const { row, col } = conventions.size;
  if (!conventions.crossesWords && shouldHaveCrossed) {
    const isReadable = analyses.some(
      ({ reading }) => reading && (reading.framed || reading.legality.isLegal),
    );
    const isDoubtful = analyses.some(
      ({ reading }) => reading && !reading.framed && !reading.legality.isLegal,
    );
    const finding = ({ seen }: Tried): Finding => ({
      code: isReadable ? "missed-word" : "no-grid",
      topic: "never-crosses",
      message:
        "Nothing was wrong for this list, but the program never crossed two words in any case, so it makes no crossword.",
      hint: "Fix the first fault in this report, and this case will pass too.",
      evidence: [textEvidence("What it printed", seen.text)],
      ...(isDoubtful && { unsure: true }),
    });
    return new Map(trials.map((trial) => entry(trial, finding(trial))));
  }
  if (row === GRID_SIZE && col === GRID_SIZE) return new Map();
  // A grid of the wrong size is one slip. It costs the cases whose words are long enough to reach an edge from the middle.
  const atEdges = trials.filter(({ input }) => input.words.some((word) => word.length > GRID_SIZE / 2));
  return new Map(
    (atEdges.length > 0 ? atEdges : trials).map((trial) =>
      entry(trial, wrongSize(row, col, trial.seen.text)),
    ),
  );
}

function review(
  trials: readonly JudgedTrial<CrosswordInput, Seen>[],
  { habits: { conventions }, setup, program }: Context<Setup, ProgramFacts>,
): Review {
  const analyses = trials
    .filter(({ seen, findings }) => seen.ending.kind === "finished" && !findings.some(({ unsure }) => unsure))
    .map((trial) => ({
      trial,
      ...conventions.analyse(observationOf(trial)),
    }));
  const hasMisses = analyses.some(({ misses }) => misses.length > 0);
  const messageFaults = analyses
    .filter(
      ({ trial, replay }) => trial.findings.length === 0 && replay?.skips.length && !trial.seen.isClipped,
    )
    .sort((a, b) => Number(a.trial.hidden) - Number(b.trial.hidden) || a.words.length - b.words.length)
    .map(({ trial: { name, input, seen }, ...analysis }) => {
      const finding = skipMessageFinding(analysis, `${seen.text}\n${seen.messages}`);
      return (
        finding && {
          ...finding,
          case: name,
          input: input.words.join(", "),
          reproduce: reproduction(setup, input.words, program.main),
        }
      );
    });
  // A program that overlooks places sometimes gives a wrong reason because of it, and has already paid for that.
  const isExcused = hasMisses && messageFaults.includes(undefined);
  const findings = [
    interfaceFinding(setup, program.sources),
    isExcused ? undefined : messageFaults.find(Boolean),
  ];
  return {
    findings: findings.filter((finding) => finding !== undefined),
    diagnoses: diagnose(analyses),
    notes: orderNotes(conventions, hasMisses),
  };
}

function orderNotes({ order, retriedShare, crossesWords }: Conventions, hasMisses: boolean): Note[] {
  const notes: Note[] =
    order === "as listed" || !crossesWords
      ? []
      : [{ text: `The program takes the words ${order}, and was judged in that order.` }];
  if (!hasMisses || retriedShare < DOUBTFUL_RETRIED_SHARE) return notes;
  const text =
    "No usual order of the words explains this program's grids, so a word counted as missed may have had no place at its turn.";
  return [...notes, { text, staffOnly: true, needsReview: true }];
}

/** Without half of the words, then without a quarter, and so on down to one. */
function shorterLists(words: readonly string[]): string[][] {
  const lists: string[][] = [];
  for (let chunk = Math.floor(words.length / 2); chunk >= 1; chunk = Math.floor(chunk / 2)) {
    const starts = range(Math.ceil(words.length / chunk)).map((index) => index * chunk);
    lists.push(...starts.reverse().map((start) => words.toSpliced(start, chunk)));
  }
  return lists;
}

async function inspect(
  { paths, texts, program }: Work,
  setup: Setup | undefined,
  { style }: CrosswordOptions,
): Promise<Review> {
  const sources = program?.sources ?? texts.filter(({ path }) => isSource(path, python));
  const [main] = sources;
  const [ownTests, name, styleFindings] = await Promise.all([
    program && setup && checkOwnTests(program, setup),
    main && checkName(main),
    checkPythonStyle([...sources], style),
  ]);
  const paperwork = [...(name?.findings ?? []), ...(ownTests?.findings ?? []), checkOutputFile(paths, texts)];
  return {
    findings: [...paperwork.filter((finding) => finding !== undefined), ...styleFindings],
    notes: [...(name?.notes ?? []), ...(ownTests?.notes ?? [])],
  };
}
