import type { Board } from "../../../reference/wordsearch/board.js";
import { minBy, mostCommon, unique } from "../../support/lists.js";
import { type Answer, answersOf, verdictIn } from "./answer.js";
import { isRetry } from "./dialogue-findings.js";
import { type Game, RECOVERY_SEED } from "./game.js";
import type { Verdict } from "./search-findings.js";

/** What one program's answers have in common. */
export class Habits {
  readonly answers: Answer[];
  readonly playsGames: boolean;
  /** The board for the seed that follows a refusal, if the program gives the same one each time. */
  readonly recoveryBoard: Board | undefined;
  /** Absent words that it claims to have found, as a share of all those that it was asked for. */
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
    this.falseFoundShare =
      absent.filter((answer) => this.verdictOf(answer) === "found").length / Math.max(2, absent.length);
  }

  /** Wording of its own is learnt from use: what comes with a rightly marked board means "found". */
  verdictOf({ said, wording, marked }: Answer): Verdict {
    const { found, missing } = this.#usual;
    const hasMarks = Boolean(marked?.length);
    if (said === "silent") return hasMarks ? "found" : "silent";
    // Two different answers that read alike, such as "found 1 time" and "found zilch", have been misread.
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

  /** Whether a find also carries the program's own words for a miss. */
  contradicts(answer: Answer): boolean {
    const { missing } = this.#usual;
    const denial = minBy(missing?.wording.split("\n") ?? [], (line) => (line.includes("§") ? 0 : 1));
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
