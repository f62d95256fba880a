import { type Answer, answersOf } from "./answer.js";
import type { Game } from "./game.js";
import type { Verdict } from "./search-findings.js";

/** What one program's answers have in common. */
export class Habits {
  readonly answers: Answer[];
  readonly playsGames: boolean;
  readonly #foundWordings: Set<string>;
  readonly #missingWordings: Set<string>;

  constructor(games: readonly Game[]) {
    this.answers = games.flatMap(answersOf);
    this.playsGames = games.some(({ board }) => board !== undefined);
    const wordings = (test: (answer: Answer) => boolean): Set<string> =>
      new Set(this.answers.filter(test).map(({ wording }) => wording));
    this.#foundWordings = wordings(({ marksAreRight }) => marksAreRight);
    this.#missingWordings = wordings(({ path }) => !path);
  }

  /** Wording of its own is learnt from use: what comes with a rightly marked board means "found". */
  verdictOf({ said, wording, marked }: Answer): Verdict {
    if (said === "silent") return marked?.length ? "found" : "silent";
    if (said !== "unclear") return said;
    if (this.#foundWordings.has(wording))
      return marked?.length || !this.#missingWordings.has(wording) ? "found" : "silent";
    return this.#foundWordings.size > 0 && !marked?.length ? "missing" : "unclear";
  }

  /** Absent words that it claims to have found, as a share of all those that it was asked for. */
  get falseFoundShare(): number {
    const absent = this.answers.filter(({ path }) => !path);
    return absent.filter((answer) => this.verdictOf(answer) === "found").length / Math.max(2, absent.length);
  }
}
