import type { Assignment } from "../../core/assignment.js";
import type { Diagnosis, Finding, Note } from "../../core/finding.js";
import type { Context, Judge, JudgedTrial, Review } from "../../core/judge.js";
import { diceOf } from "../generate.js";
import { answersOf } from "./answer.js";
import { FaultAttribution, gamesOf, type WordSearchTrial } from "./attribution.js";
import { generatorOf } from "./boards.js";
import { diagnose } from "./diagnose.js";
import { formatFinding, formatDifferences } from "./format.js";
import type { WordSearchInput, WordSearchOptions } from "./input.js";
import { inspect } from "./inspect.js";
import { learnProgram, playCase, type Seen, type Setup } from "./play.js";
import { describeGame } from "./replay-line.js";
import { variedGame } from "./vary.js";

const SEARCH_CODES = new Set(["false-found", "false-missing", "wrong-marks", "crash"]);
/** In an input's size, a typed line outweighs any number of letters: one long word is simpler than two short ones. */
const SIZE_OF_A_LINE = 100;
/** Most derived words have three letters. */
const USUAL_WORD_LENGTH = 3;
/** A word of one letter takes no step, so it would show a different fault. */
const SHORTEST_SHRUNK_WORD = 2;

export function wordSearchJudge(
  options: WordSearchOptions,
  assignment: Assignment,
): Judge<WordSearchInput, Seen, Setup, FaultAttribution> {
  return {
    prepare: learnProgram,
    play: playCase,
    study: (trials, { probes }) => new FaultAttribution(trials, probes, options),
    assess: (trial, { habits: attribution, program }) =>
      attribution
        .findingsFor(trial, program.sources)
        .map(({ finding, game }) => ({ ...finding, ...describeGame(game, program) })),
    review,
    smaller,
    vary: (like, all, { random }) => variedGame(like, all, diceOf(random)),
    size: ({ words, replies = [] }) =>
      SIZE_OF_A_LINE * (words.length + replies.length) +
      words.reduce(
        (all, word) => all + (typeof word === "string" ? word.length : (word.length ?? USUAL_WORD_LENGTH)),
        0,
      ),
    inspect: (work) => inspect(work, options, assignment),
  };
}

function review(
  trials: readonly JudgedTrial<WordSearchInput, Seen>[],
  { habits: attribution, program }: Context<Setup, FaultAttribution>,
): Review {
  const format = formatFinding(
    attribution.games.flatMap((game) => formatDifferences(game, attribution.profile)),
  );
  const source = format && trials.find((trial) => gamesOf(trial).includes(format.game));
  const codes = new Set(trials.flatMap(({ findings }) => findings.map(({ code }) => code)));
  return {
    findings: format
      ? [{ ...format.finding, ...describeGame(format.game, program), ...(source && { case: source.name }) }]
      : [],
    diagnoses: diagnose(attribution.profile).filter(({ code }: Diagnosis) => codes.has(code)),
    notes: [...attribution.notes, ...(attribution.profile.playsGames ? [generatorNote(attribution)] : [])],
  };
}

function generatorNote({ games }: FaultAttribution): Note {
  const matches = {
    hint: "the handout's hint, `nextInt(26)`",
    sample: "the handout's sample output, `nextInt(27)`",
    none: "neither of the handout's generators",
  };
  return { text: `The boards match ${matches[generatorOf(games) ?? "none"]}.`, staffOnly: true };
}

/**
 * Smaller inputs, with literal words and the seed that was used. For CAT, DOG, EMU it tries each word alone, then each
 * pair. For CAT alone it tries CA and AT. A case about replies loses one reply at a time.
 */
function* smaller({ input, seen }: WordSearchTrial, { code }: Finding): Generator<WordSearchInput> {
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
    const [only = ""] = words;
    if (
      words.length === 1 &&
      isAlreadyLiteral &&
      game === games[0] &&
      only.length > SHORTEST_SHRUNK_WORD &&
      SEARCH_CODES.has(code)
    ) {
      yield* [only.slice(0, -1), only.slice(1)].map((word) => ({ seed, words: [word] }));
    }
  }
}
