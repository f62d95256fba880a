import { isValidSeed } from "../../../reference/wordsearch/board.js";
import type { Finding } from "../../core/finding.js";
import type { TextFile } from "../../core/program.js";
import { endingFinding } from "../ending.js";
import { answersOf } from "./answer.js";
import { noBoardFinding } from "./boards.js";
import {
  contradictionFinding,
  hasStarted,
  keptSeedFinding,
  refusesByEnding,
  replyFinding,
  seedFinding,
  silenceFinding,
  staleMarksFinding,
} from "./dialogue-findings.js";
import type { Game } from "./game.js";
import type { Habits } from "./habits.js";
import type { WordSearchInput } from "./input.js";
import type { Seen } from "./play.js";
import { searchFinding } from "./search-findings.js";

/** What a case is there to test. A fault in one of these is charged to the cases about it. */
export type Subject = "seed" | "dialogue" | "search";

export interface Observation {
  finding: Finding;
  game: Game;
  about: Subject;
}

export function subjectOf({ words, replies }: WordSearchInput): Subject {
  return replies ? "dialogue" : words.length === 0 ? "seed" : "search";
}

/** Everything that went wrong in a case, whether or not this case is the one to pay for it. */
export function observe(
  input: WordSearchInput,
  { games, controls }: Seen,
  habits: Habits,
  sources: readonly TextFile[],
): Observation[] {
  const own = games.flatMap((game) => observeGame(game, habits, sources, subjectOf(input)));
  const tried = controls.map((game) =>
    observeGame(game, habits, sources, "search").filter(
      ({ about, finding }) => about === "search" && finding.code !== "wrong-marks",
    ),
  );
  return [...own, ...(tried.every((observed) => observed.length > 0) ? (tried[0] ?? []) : [])];
}

function observeGame(
  game: Game,
  habits: Habits,
  sources: readonly TextFile[],
  subject: Subject,
): Observation[] {
  const observed: Observation[] = [];
  const add = (finding: Finding | undefined, about: Subject): void => {
    if (finding) observed.push({ finding, game, about });
  };
  const last = game.steps.at(-1);
  const refusal = seedFinding(game);
  const isValid = isValidSeed(game.seed.trim());
  add(refusal ?? keptSeedFinding(game, habits.recoveryBoard), "seed");
  for (const answer of answersOf(game)) {
    const verdict = habits.verdictOf(answer);
    add(searchFinding(answer, verdict), "search");
    if (verdict === "silent" && !answer.path) add(silenceFinding(answer), "dialogue");
    if (habits.contradicts(answer)) add(contradictionFinding(answer), "dialogue");
    if (answer.hasStaleMarks) add(staleMarksFinding(answer), "dialogue");
  }
  add(replyFinding(game), "dialogue");

  const isRefusal =
    last?.role === "seed" && !hasStarted(game) && refusesByEnding(game) && (!isValid || refusal);
  const ended = isRefusal
    ? undefined
    : endingFinding({ ending: game.ending, output: last?.printed ?? game.opening }, sources);
  const afterReply = answersOf(game).length > 0 && last?.role !== "word";
  add(ended, afterReply ? "dialogue" : last?.role === "word" ? "search" : subject);
  // Refusing a bad seed means something only from a program that takes a good one.
  const neverPlays = !isValid && !habits.playsGames && !hasStarted(game);
  if (!ended && !refusal && !game.board && (isValid || neverPlays)) add(noBoardFinding(game), subject);
  return observed;
}
