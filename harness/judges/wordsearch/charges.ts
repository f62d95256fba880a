// One fault shows in many cases. These rules choose the cases that pay for it, so that it is charged once.
import { isValidSeed } from "../../../reference/wordsearch/board.js";
import type { Finding, Note } from "../../core/finding.js";
import type { Trial } from "../../core/judge.js";
import { faultKey } from "../../core/judgement.js";
import type { TextFile } from "../../core/program.js";
import { groupBy } from "../../support/lists.js";
import { answersOf } from "./answer.js";
import { type Observation, observe, subjectOf } from "./assess.js";
import { boardFinding } from "./boards.js";
import type { Game } from "./game.js";
import { Habits } from "./habits.js";
import type { WordSearchInput, WordSearchOptions } from "./input.js";
import type { Seen } from "./play.js";
import { falseFound } from "./search-findings.js";

export type Tried = Trial<WordSearchInput, Seen>;
type Charge = Pick<Observation, "finding" | "game">;

/** The most of the search cases that wrong marks can cost: less if the program's verdicts are sound. */
const MARKS_SHARE = { sound: 0.25, unsound: 0.5 };
const SOUND_FALSE_FOUND_SHARE = 0.25;
const ALWAYS = 0.9;

export function gamesOf({ seen }: Tried): Game[] {
  return [...seen.games, ...seen.controls];
}

export class Charges {
  readonly habits: Habits;
  readonly games: Game[];
  readonly notes: Note[] = [];
  readonly #trials: Tried[];
  readonly #board: ReturnType<typeof boardFinding>;
  readonly #observed = new Map<Seen, Observation[]>();
  #payers: Map<string, Set<string>> | undefined;

  constructor(trials: readonly Tried[], probes: readonly Game[], options: WordSearchOptions) {
    this.#trials = trials.toSorted((a, b) => Number(a.hidden) - Number(b.hidden));
    this.games = [...probes, ...this.#trials.flatMap(gamesOf)];
    this.habits = new Habits(this.games);
    this.#board = boardFinding(this.games, options.board);
    const gotNoWordIn =
      this.habits.playsGames && !this.games.some(({ steps }) => steps.some(({ role }) => role === "word"));
    if (gotNoWordIn)
      this.notes.push({
        text: "The program shows a board, but no word could be typed into it, so its search was never tried.",
        needsReview: true,
      });
  }

  /** The faults that this case pays for, one of each. */
  of(trial: Tried, sources: readonly TextFile[]): Charge[] {
    this.#payers ??= this.#choosePayers(sources);
    const own = this.#observe(trial, sources).filter(
      ({ finding }) => this.#payers!.get(faultKey(finding))?.has(trial.name) ?? true,
    );
    const charges = [
      ...own,
      ...(own.length === 0 ? this.#unearned(trial, sources) : []),
      ...this.#boardCharges(trial),
    ];
    return [...groupBy(charges, ({ finding }) => faultKey(finding)).values()].map(([first]) => first!);
  }

  #observe({ input, seen }: Tried, sources: readonly TextFile[]): Observation[] {
    if (!this.#observed.has(seen)) this.#observed.set(seen, observe(input, seen, this.habits, sources));
    return this.#observed.get(seen)!;
  }

  #choosePayers(sources: readonly TextFile[]): Map<string, Set<string>> {
    const sightings = this.#trials.flatMap((trial) =>
      this.#observe(trial, sources).map((observed) => ({ trial, ...observed })),
    );
    const payers = new Map<string, Set<string>>();
    for (const [key, group] of groupBy(sightings, ({ finding }) => faultKey(finding))) {
      const onTopic = group.filter(({ trial, about }) => about === subjectOf(trial.input));
      const names = new Set(
        (onTopic.length > 0 ? onTopic : group.slice(0, 1)).map(({ trial }) => trial.name),
      );
      const share = MARKS_SHARE[this.habits.falseFoundShare < SOUND_FALSE_FOUND_SHARE ? "sound" : "unsound"];
      const most = Math.ceil(
        share * this.#trials.filter(({ input }) => subjectOf(input) === "search").length,
      );
      const isCapped = key === "wrong-marks" && names.size > most;
      if (isCapped)
        this.notes.push({
          text: `The marks were wrong in ${names.size} cases. As the words were found, only ${most} of those lose their points.`,
        });
      payers.set(key, isCapped ? new Set([...names].slice(0, most)) : names);
    }
    return payers;
  }

  /** A case never passes by default: its words must have been answered, by a program that can also say no. */
  #unearned(trial: Tried, sources: readonly TextFile[]): Charge[] {
    const { input, seen } = trial;
    const subject = subjectOf(input);
    if (subject === "seed" || !isValidSeed(input.seed.trim())) return [];
    const game = seen.games.at(-1)!;
    if (seen.lacksWords || !seen.games.some((each) => answersOf(each).length > 0)) {
      const [cause] = this.#observe(trial, sources);
      if (cause) return [cause];
      return [this.#board ? this.#boardCharge(trial) : { game, finding: NO_SUCH_WORD }];
    }
    if (subject !== "search" || this.habits.falseFoundShare < ALWAYS) return [];
    const answer = this.habits.answers.find((each) => !each.path && this.habits.verdictOf(each) === "found")!;
    const finding = falseFound(answer);
    return [
      {
        game: answer.game,
        finding: {
          ...finding,
          message: `${finding.message} It says so of every word, so its finds earn nothing.`,
        },
      },
    ];
  }

  #boardCharges(trial: Tried): Charge[] {
    if (!this.#board) return [];
    const isAboutBoard = ({ input }: Tried): boolean =>
      subjectOf(input) === "seed" && isValidSeed(input.seed.trim());
    const pays = this.#trials.some(isAboutBoard) ? isAboutBoard(trial) : trial.name === this.#trials[0]!.name;
    return pays ? [this.#boardCharge(trial)] : [];
  }

  /** Boards from a hidden case's seeds are not shown under a public one. */
  #boardCharge(trial: Tried): Charge {
    const { finding, games } = this.#board!;
    const isSecret =
      !trial.hidden &&
      this.#trials.some((other) => other.hidden && gamesOf(other).some((game) => games.includes(game)));
    return isSecret
      ? { finding: { ...finding, evidence: [] }, game: trial.seen.games[0]! }
      : { finding, game: games[0]! };
  }
}

const NO_SUCH_WORD: Finding = {
  code: "grader-error",
  message: "None of the boards that the program printed had a word of the kind that this case needs.",
  unsure: true,
};
