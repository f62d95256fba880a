import type { Board } from "../../../reference/wordsearch/board.js";
import { minBy, mostCommon, unique } from "../../support/lists.js";
import { type Answer, answersOf, verdictIn } from "./answer.js";
import { isRetry } from "./dialogue-findings.js";
import { type Game, RECOVERY_SEED } from "./game.js";
import { WORD_PLACEHOLDER } from "./prompts.js";
import type { Verdict } from "./search-findings.js";

/** The share of false finds is taken of at least this many words, so that one wrong answer is never "all of them". */
const FEWEST_ABSENT_WORDS = 2;

/** How one program answers, learnt from all of its games. */
export class AnswerProfile {
  readonly answers: Answer[];
  readonly playsGames: boolean;
  /** The board for the seed that follows a refusal, if the program gives the same one each time. */
  readonly recoveryBoard: Board | undefined;
  /** The answers in which it claims to have found an absent word. */
  readonly falseFinds: Answer[];
  /** Those, as a share of all the absent words that it was asked for. */
  readonly falseFoundShare: number;
  /** Its usual answers to a word that it marks rightly, and to an absent one. */
  readonly #usual: { found?: Answer; missing?: Answer };

  constructor(games: readonly Game[]) {
    this.answers = games.flatMap(answersOf);
    this.playsGames = games.some(({ board }) => board !== undefined);
    const boards = games.flatMap((game) =>
      game.seed === RECOVERY_SEED && !isRetry(game) && game.board ? [game.board] : [],
    );
    this.recoveryBoard = unique(boards.map(String)).length === 1 ? boards[0] : undefined;
    const absent = this.answers.filter(({ path }) => !path);
    this.#usual = {
      found: usualOf(this.answers.filter(({ marksAreRight }) => marksAreRight)),
      missing: usualOf(absent),
    };
    this.falseFinds = absent.filter((answer) => this.verdictOf(answer) === "found");
    this.falseFoundShare = this.falseFinds.length / Math.max(FEWEST_ABSENT_WORDS, absent.length);
  }

  /**
   * What an answer means in this program's own wording. If it prints "Bingo" with each rightly marked board, then
   * "Bingo" means found, and "Bad luck" with no marks means missing.
   */
  verdictOf({ said, wording, marked }: Answer): Verdict {
    const { found, missing } = this.#usual;
    const hasMarks = Boolean(marked?.length);
    if (said === "silent") return hasMarks ? "found" : "silent";
    // Keywords read both "found 1 time" and "found zilch" as found. Then the whole wording tells them apart.
    if (
      found &&
      missing &&
      found.wording !== missing.wording &&
      found.said === missing.said &&
      !missing.marked?.length
    ) {
      if (wording === found.wording) return "found";
      if (wording === missing.wording) return "missing";
    }
    if (said !== "unclear") return said;
    if (wording === found?.wording) return hasMarks || wording !== missing?.wording ? "found" : "silent";
    return found && !hasMarks ? "missing" : "unclear";
  }

  /** Whether it prints its usual line for an absent word after a find too: "CAT was found", then "CAT was not found". */
  contradicts(answer: Answer): boolean {
    const { missing } = this.#usual;
    const denial = minBy(missing?.wording.split("\n") ?? [], (line) =>
      line.includes(WORD_PLACEHOLDER) ? 0 : 1,
    );
    const isDenial = missing?.said === "missing" && denial !== undefined && verdictIn([denial]) === "missing";
    return (
      isDenial &&
      answer.marksAreRight &&
      answer.wording.split("\n").includes(denial) &&
      answer.wording !== missing.wording
    );
  }
}

function usualOf(answers: readonly Answer[]): Answer | undefined {
  const wording = mostCommon(answers.map((answer) => answer.wording));
  return answers.find((answer) => answer.wording === wording);
}
