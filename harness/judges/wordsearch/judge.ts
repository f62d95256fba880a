import type { Assignment } from "../../core/assignment.js";
import type { Diagnosis, Finding, Note } from "../../core/finding.js";
import type { Context, Judge, JudgedTrial, Review } from "../../core/judge.js";
import { answersOf } from "./answer.js";
import { generatorOf } from "./boards.js";
import { Charges, gamesOf, type Tried } from "./charges.js";
import { diagnose } from "./diagnose.js";
import { formatFinding, slipsIn } from "./format.js";
import type { WordSearchInput, WordSearchOptions } from "./input.js";
import { inspect } from "./inspect.js";
import { learnProgram, playCase, type Seen, type Setup } from "./play.js";
import { describeGame } from "./replay-line.js";

const SEARCH_CODES = new Set(["false-found", "false-missing", "wrong-marks", "crash"]);

export function wordSearchJudge(
  options: WordSearchOptions,
  assignment: Assignment,
): Judge<WordSearchInput, Seen, Setup, Charges> {
  return {
    prepare: learnProgram,
    play: playCase,
    study: (trials, { probes }) => new Charges(trials, probes, options),
    assess: (trial, { habits, program }) =>
      habits
        .of(trial, program.sources)
        .map(({ finding, game }) => ({ ...finding, ...describeGame(game, program) })),
    review,
    smaller,
    size: ({ words, replies = [] }) =>
      100 * (words.length + replies.length) +
      words.reduce((all, word) => all + (typeof word === "string" ? word.length : (word.length ?? 3)), 0),
    inspect: (work) => inspect(work, options, assignment),
  };
}

function review(
  trials: readonly JudgedTrial<WordSearchInput, Seen>[],
  { habits: charges, program }: Context<Setup, Charges>,
): Review {
  const format = formatFinding(charges.games.flatMap((game) => slipsIn(game, charges.habits)));
  const source = format && trials.find((trial) => gamesOf(trial).includes(format.game));
  const codes = new Set(trials.flatMap(({ findings }) => findings.map(({ code }) => code)));
  return {
    findings: format
      ? [{ ...format.finding, ...describeGame(format.game, program), ...(source && { case: source.name }) }]
      : [],
    diagnoses: diagnose(charges.habits).filter(({ code }: Diagnosis) => codes.has(code)),
    notes: [...charges.notes, ...(charges.habits.playsGames ? [generatorNote(charges)] : [])],
  };
}

function generatorNote({ games }: Charges): Note {
  const matches = {
    hint: "the handout's hint, `nextInt(26)`",
    sample: "the handout's sample output, `nextInt(27)`",
    none: "neither of the handout's generators",
  };
  return { text: `The boards match ${matches[generatorOf(games) ?? "none"]}.`, staffOnly: true };
}

/** One word, then two in a row, then shorter words and fewer replies. All are literal, on the seed that was used. */
function* smaller({ input, seen }: Tried, { code }: Finding): Generator<WordSearchInput> {
  const games = [...seen.games, ...seen.controls].filter((game) =>
    game.steps.some(({ role }) => role === "word"),
  );
  const { replies } = input;
  for (const game of games) {
    const { seed } = game;
    const words = game.steps.filter(({ role }) => role === "word").map(({ typed }) => typed);
    const isAlreadyLiteral =
      input.words.every((word) => typeof word === "string") && answersOf(game).length <= input.words.length;
    if (replies) {
      if (words.length > 1) yield { seed, words: words.slice(0, 1), replies: [] };
      if (replies.length > 1)
        yield* replies.map((_, index) => ({ seed, words: [], replies: replies.toSpliced(index, 1) }));
      continue;
    }
    if (words.length > 1 || !isAlreadyLiteral) yield* words.map((word) => ({ seed, words: [word] }));
    if (words.length > 2)
      yield* words.flatMap((word, index) =>
        words.slice(0, index).map((earlier) => ({ seed, words: [earlier, word] })),
      );
    const [only] = words;
    if (
      words.length === 1 &&
      isAlreadyLiteral &&
      game === games[0] &&
      only!.length > 2 &&
      SEARCH_CODES.has(code)
    ) {
      yield* [only!.slice(0, -1), only!.slice(1)].map((word) => ({ seed, words: [word] }));
    }
  }
}
