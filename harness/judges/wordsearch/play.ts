import {
  type Board,
  type BoardGenerator,
  generateBoard,
  isValidSeed,
  SEEDS,
} from "../../../reference/wordsearch/board.js";
import type { Program } from "../../core/program.js";
import { withForecast } from "../../core/type-ahead.js";
import { endedWell } from "../ending.js";
import { readAnswers } from "./answer.js";
import { readBoards } from "./board-reader.js";
import { findPredictableGenerator, forecastGame } from "./forecast.js";
import { classifyReply, type Game, Player, RECOVERY_SEED, type Script } from "./game.js";
import type { DerivedWord, WordSearchInput } from "./input.js";
import { sameLetters } from "./marks.js";
import { chooseWords, type LetterCase } from "./word-list.js";

/** How the program must be played. */
interface Adaptations {
  /** The letter case in which it finds words. If it finds only `cat`, it then fails only the cases about letter case. */
  letterCase: LetterCase;
  /** The generator whose boards are assumed, for a program that shows no board until it finds a word. */
  assumed?: BoardGenerator;
  /** Set if its boards, and so its games, can be told beforehand. */
  predictable?: BoardGenerator;
}

export interface Setup extends Adaptations {
  /** A few short games, so that even an assignment of one case shows how the program answers. */
  probes: Game[];
}

export interface Seen {
  games: [Game, ...Game[]];
  /** Present words, tried when all the others were absent. Finding either one is enough. */
  controls: Game[];
  /** No board that it printed had a word of the kind asked for. */
  lacksWords?: boolean;
}

type Conversation = Pick<Program, "converse">;

/** Some kinds of word need equal letters side by side, which not every board has. One of this many nearly always does. */
const MAX_OTHER_SEEDS = 12;
/** Shares no factor with the number of seeds that `nextSeed` steps through, so none comes up twice. */
const SEED_STRIDE = 1237;
/** The easiest words to find. There are two, so that a program that lacks one direction still finds one. */
const CONTROL_WORDS = [{ kind: "east" }, { kind: "south" }] as const satisfies DerivedWord[];
/** Any seed but `RECOVERY_SEED` would do: it shows whether the board depends on the seed. */
const SECOND_PROBE_SEED = "2718";

/** Plays an easy word in capitals. If that is not found, tries small letters, or each of the handout's boards. */
export async function probeProgram(program: Conversation): Promise<Setup> {
  const probe = (setup: Adaptations, seed: string, word: DerivedWord): Promise<Game> =>
    playGame(program, setup, { seed, words: (board) => chooseWords(board, [word], setup.letterCase) ?? [] });
  const findsWord = (game: Game): boolean => readAnswers(game).some(({ said }) => said === "found");

  let setup: Adaptations = { letterCase: "upper" };
  let first = await probe(setup, RECOVERY_SEED, CONTROL_WORDS[0]);
  if (first.ending.kind === "timeout" && !first.board) return { ...setup, probes: [] };
  const alternatives: Adaptations[] = first.board
    ? [{ letterCase: "lower" }]
    : (["hint", "sample"] as const).map((assumed) => ({ letterCase: "upper", assumed }));
  for (const alternative of findsWord(first) ? [] : alternatives) {
    const game = await probe(alternative, RECOVERY_SEED, CONTROL_WORDS[0]);
    const confirms = game.steps.some(({ printed }) =>
      readBoards(printed).some(({ board }) => game.board && sameLetters(board, game.board)),
    );
    if (findsWord(game) && confirms) [setup, first] = [alternative, game];
  }
  const rest = [
    await probe(setup, RECOVERY_SEED, { kind: "absent-letter" }),
    await probe(setup, SECOND_PROBE_SEED, { kind: "not-adjacent" }),
  ];
  const probes = [first, ...rest];
  return { ...setup, probes, predictable: findPredictableGenerator(probes) };
}

/** Plays games until every word has been typed. If a board lacks a kind of word, goes on with another seed. */
export async function playCase(
  input: WordSearchInput,
  program: Conversation,
  setup: Adaptations,
): Promise<Seen> {
  const specs = withWordsForReplies(input);
  const quits = input.replies !== undefined || specs.every((spec) => typeof spec === "string");
  const wordsOn = (board: Board | undefined): string[] | undefined =>
    chooseWords(board, specs, setup.letterCase);
  let games: Seen["games"] | undefined;
  let { seed } = input;
  let asked = 0;
  for (let otherSeeds = 0; ;) {
    let words: string[] | undefined;
    const script: Script = {
      seed,
      secondSeed: input.secondSeed,
      words: (board) => wordsOn(board)?.slice(asked, input.separateGames ? asked + 1 : undefined) ?? [],
      replies: asked === 0 ? input.replies : [],
      quits,
    };
    const game = await playGame(program, setup, script, (board) => (words = wordsOn(board)));
    const typed = game.steps.filter(({ role }) => role === "word").length;
    const isRepeat = games?.some(
      (earlier) => earlier.seed !== seed && earlier.board?.join() === game.board?.join(),
    );
    games = games ? [...games, game] : [game];
    asked += typed;
    if (specs.length === 0 || (typed === 0 && !endedWell(game.ending))) return { games, controls: [] };
    if (words && (asked >= words.length || readAnswers(game).length < typed)) break;
    // A game that ends early, or a seed that is refused, must not hide how the program searches.
    if (typed > 0) continue;
    if (isRepeat || ++otherSeeds > MAX_OTHER_SEEDS) return { games, controls: [], lacksWords: true };
    seed = nextSeed(seed);
  }
  return { games, controls: await playControls(games, program, setup) };
}

/** A case about replies needs a word before each question. */
function withWordsForReplies({ seed, words, replies }: WordSearchInput): WordSearchInput["words"] {
  if (!replies || !isValidSeed(seed.trim())) return words;
  const rounds = 1 + replies.filter((reply) => classifyReply(reply) === "yes").length;
  return [
    ...words,
    ...Array.from({ length: Math.max(0, rounds - words.length) }, (): DerivedWord => ({ kind: "east" })),
  ];
}

/** Always saying "not found" must earn nothing, so absent words are paired with a present one. */
async function playControls(
  games: readonly Game[],
  program: Conversation,
  setup: Adaptations,
): Promise<Game[]> {
  const last = games.at(-1);
  const answers = games.flatMap(readAnswers);
  if (!last || answers.length === 0 || answers.some(({ path }) => path) || !endedWell(last.ending)) return [];
  const controls: Game[] = [];
  for (const control of CONTROL_WORDS) {
    const words = (board: Board | undefined): string[] =>
      chooseWords(board, [control], setup.letterCase) ??
      chooseWords(board, [{ kind: "path", length: 3 }], setup.letterCase) ??
      [];
    const game = await playGame(program, setup, { seed: last.seed, words });
    controls.push(game);
    if (readAnswers(game).some(({ said }) => said === "found")) break;
  }
  return controls;
}

/** `onFirstWord` gets the board when the program first asks for a word. */
async function playGame(
  program: Conversation,
  { assumed, predictable }: Adaptations,
  script: Script,
  onFirstWord?: (board: Board | undefined) => void,
): Promise<Game> {
  const assumedBoard =
    assumed && generateBoard(Number(isValidSeed(script.seed) ? script.seed : RECOVERY_SEED), assumed);
  const player = new Player({
    ...script,
    words(board = assumedBoard) {
      onFirstWord?.(board);
      return script.words(board);
    },
  });
  const answer = withForecast(player.answer, () => predictable && forecastGame(script, predictable));
  const { ending, turns } = await program.converse(answer);
  const game = player.finish(ending, turns.at(-1)?.printed ?? "");
  const gotToWords = game.steps.some(({ next }) => next === "word");
  return { ...game, board: game.board ?? (gotToWords ? assumedBoard : undefined) };
}

/** Steps through the range without touching its ends, which some programs refuse. */
function nextSeed(seed: string): string {
  return String(((Number(seed) + SEED_STRIDE) % (SEEDS.max - 2)) + 2);
}
