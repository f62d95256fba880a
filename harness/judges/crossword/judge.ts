import { GRID_SIZE } from "../../../reference/crossword/grid.js";
import { textEvidence } from "../../core/evidence.js";
import type { Finding, Note } from "../../core/finding.js";
import type { Context, Judge, JudgedTrial, Review, Trial, Work } from "../../core/judge.js";
import { python } from "../../languages/python/language.js";
import { checkPythonStyle } from "../../languages/python/style.js";
import { isSource } from "../../languages/source-files.js";
import { range } from "../../support/lists.js";
import { packagePath } from "../../support/package.js";
import { assessGrid, wrongSize } from "./assess.js";
import { callProgram, type Seen } from "./call.js";
import { diagnose } from "./diagnose.js";
import { Habits, type Sample } from "./habits.js";
import { type CrosswordInput, type CrosswordOptions, DRIVER_FOLDER } from "./input.js";
import { interfaceFinding, reproduction } from "./interface.js";
import { inOrder } from "./orders.js";
import { checkName, checkOutputFile, checkOwnTests } from "./paperwork.js";
import { skipMessageFinding } from "./skip-messages.js";
import { findWayIn, type Setup } from "./way-in.js";

type Tried = Trial<CrosswordInput, Seen>;

interface Studied {
  habits: Habits;
  /** Faults of the whole program fail these cases, and only if nothing else does. */
  charged: Map<string, Finding>;
}

export function crosswordJudge(options: CrosswordOptions): Judge<CrosswordInput, Seen, Setup, Studied> {
  return {
    driver: packagePath(DRIVER_FOLDER),
    prepare: findWayIn,
    play: ({ words }, program, { way }) => callProgram(program, way, words),
    study(trials, { probes }) {
      const finished = trials.filter(({ seen }) => seen.ending.kind === "finished");
      const habits = new Habits([...probes, ...finished.map(sampleOf)], options.allowReordering);
      return { habits, charged: wholeProgramFaults(finished, habits) };
    },
    assess(trial, { habits: { habits, charged }, setup, program }) {
      const { words } = trial.input;
      const finding =
        assessGrid(sampleOf(trial), trial.seen, habits, program.sources) ?? charged.get(words.join());
      return finding
        ? [{ ...finding, input: words.join(", "), reproduce: reproduction(setup, words, program.main) }]
        : [];
    },
    review,
    smaller: ({ input }) => shorterLists(input.words).map((words) => ({ words })),
    size: ({ words }) => 1000 * words.length + words.join("").length,
    inspect: (work, setup) => inspect(work, setup, options),
  };
}

function sampleOf({ input, seen }: Tried): Sample {
  return { words: input.words, text: seen.text, left: seen.left };
}

function wholeProgramFaults(trials: readonly Tried[], habits: Habits): Map<string, Finding> {
  const analyses = trials.map((trial) => ({ trial, ...habits.analyse(sampleOf(trial)) }));
  const entry = (trial: Tried, finding: Finding): [string, Finding] => [trial.input.words.join(), finding];
  const shouldHaveCrossed = analyses.some(
    ({ misses, reading }) => misses.length > 0 || reading?.legality.isLegal === false,
  );
  const { row, col } = habits.size;
  if (!habits.crossesWords && shouldHaveCrossed) {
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
      hint: "Mend the first fault in this report, and these points come back.",
      evidence: [textEvidence("What it printed", seen.text)],
      ...(isDoubtful && { unsure: true }),
    });
    return new Map(trials.map((trial) => entry(trial, finding(trial))));
  }
  if (row === GRID_SIZE && col === GRID_SIZE) return new Map();
  // A grid of the wrong size is one slip. It costs the cases whose words are long enough to feel the edges.
  const atEdges = trials.filter(({ input }) => input.words.some((word) => word.length > GRID_SIZE / 2));
  return new Map(
    (atEdges.length > 0 ? atEdges : trials).map((trial) =>
      entry(trial, wrongSize(row, col, trial.seen.text)),
    ),
  );
}

function review(
  trials: readonly JudgedTrial<CrosswordInput, Seen>[],
  { habits: { habits }, setup, program }: Context<Setup, Studied>,
): Review {
  const examined = trials
    .filter(({ seen, findings }) => seen.ending.kind === "finished" && !findings.some(({ unsure }) => unsure))
    .map((trial) => ({
      trial,
      words: inOrder(habits.order, trial.input.words, trial.seen.left),
      ...habits.analyse(sampleOf(trial)),
    }));
  const hasMisses = examined.some(({ misses }) => misses.length > 0);
  const messageFaults = examined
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
  // A program that overlooks places also misreports them now and then. That is the same fault.
  const isExcused = hasMisses && messageFaults.includes(undefined);
  const findings = [
    interfaceFinding(setup, program.sources[0]!),
    isExcused ? undefined : messageFaults.find(Boolean),
  ];
  return {
    findings: findings.filter((finding) => finding !== undefined),
    diagnoses: diagnose(examined),
    notes: orderNotes(habits, hasMisses),
  };
}

function orderNotes({ order, retriedShare, crossesWords }: Habits, hasMisses: boolean): Note[] {
  const notes: Note[] =
    order === "as listed" || !crossesWords
      ? []
      : [{ text: `The program takes the words ${order}, and was judged in that order.` }];
  if (!hasMisses || retriedShare < 0.3) return notes;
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
  const [ownTests, name, styleFindings] = await Promise.all([
    program && setup && checkOwnTests(program, setup),
    checkName(sources[0]!),
    checkPythonStyle([...sources], style),
  ]);
  const paperwork = [...(name.findings ?? []), ...(ownTests?.findings ?? []), checkOutputFile(paths, texts)];
  return {
    findings: [...paperwork.filter((finding) => finding !== undefined), ...styleFindings],
    notes: [...(name.notes ?? []), ...(ownTests?.notes ?? [])],
  };
}
