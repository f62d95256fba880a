import { isValidSeed } from "../../../reference/wordsearch/board.js";
import { answerLines, roundLines, WORDING } from "../../../reference/wordsearch/dialogue.js";
import type { Finding } from "../../core/finding.js";
import { sum } from "../../support/lists.js";
import { asCode } from "../../support/words.js";
import { answersOf } from "./answer.js";
import { isBoardLine } from "./board-reader.js";
import { linesOf, turnDiff } from "./evidence.js";
import { type Game, isRefusal, type Step } from "./game.js";
import type { Habits } from "./habits.js";

export interface Slip {
  game: Game;
  step: Step | undefined;
  expected: string[];
  /** The handout stresses the drawing. Spacing and capitals are the least of it. */
  kind: "drawing" | "wording" | "spacing";
}

const SHARES = { drawing: 0.6, wording: 0.4, spacing: 0.15 };

/** The turns that are right in substance, but worded or drawn otherwise than in the handout. */
export function slipsIn(game: Game, habits: Habits): Slip[] {
  return [undefined, ...game.steps].flatMap((step) => {
    const expected = step
      ? expectedAfter(step, game, habits)
      : game.steps[0]?.role === "word"
        ? undefined
        : game.steps.length > 0
          ? [WORDING.askSeed.trim()]
          : undefined;
    const actual = linesOf(step?.printed ?? game.opening);
    if (!expected || expected.join("\n") === actual.join("\n")) return [];
    const drawing = (lines: string[]): string =>
      lines.filter((line) => isBoardLine(line) && !/^-+$/.test(line)).join("\n");
    const loosely = (lines: string[]): string =>
      lines
        .join("")
        .replace(/\s/g, "")
        .replace(/([-.])\1+/g, "$1")
        .toLowerCase();
    const isSpacing = loosely(expected) === loosely(actual);
    const kind =
      drawing(expected) !== drawing(actual) && drawing(expected) !== ""
        ? "drawing"
        : isSpacing
          ? "spacing"
          : "wording";
    return [{ game, step, expected, kind }];
  });
}

/** Nothing where the handout leaves the wording open, or where the turn has a fault that is charged elsewhere. */
function expectedAfter(step: Step, game: Game, habits: Habits): string[] | undefined {
  const { role, next } = step;
  const answers = answersOf(game);
  const following = answers.find((answer) => game.steps.indexOf(answer.step) > game.steps.indexOf(step));
  if (role === "seed" || role === "yes") {
    if (role === "yes" && next === "seed") return game.board && roundLines(game.board);
    const board =
      role === "seed" ? game.board : following?.hasStaleMarks === false ? following.board : undefined;
    return board && next === "word" && (role === "yes" || isValidSeed(step.typed.trim()))
      ? roundLines(board)
      : undefined;
  }
  if (role === "bad-reply") return next === "yes-no" ? [WORDING.badReply] : undefined;
  if (role === "no") {
    const hasLeft = next
      ? next === "yes-no" && !isRefusal(step, game.steps)
      : game.ending.kind === "finished";
    return hasLeft ? [WORDING.goodbye] : undefined;
  }
  const answer = answers.find((each) => each.step === step);
  if (answer && habits.contradicts(answer)) return undefined;
  return answer && habits.verdictOf(answer) === "found" && answer.marksAreRight && next === "yes-no"
    ? answerLines(answer.board, answer.word, answer.path)
    : undefined;
}

/** One finding, however many turns differ. It shows the gravest kind of slip. */
export function formatFinding(slips: readonly Slip[]): { finding: Finding; game: Game } | undefined {
  const kinds = (["drawing", "wording", "spacing"] as const).filter((kind) =>
    slips.some((slip) => slip.kind === kind),
  );
  const examples = kinds.map((kind) => slips.find((slip) => slip.kind === kind)!);
  const [first] = examples;
  if (!first) return undefined;
  const actual = linesOf(first.step?.printed ?? first.game.opening);
  const at = first.expected.findIndex((line, index) => line !== actual[index]);
  const quote = (line: string | undefined): string => (line === undefined ? "nothing" : asCode(line, 80));
  const index = at < 0 ? first.expected.length : at;
  const finding = {
    code: "format",
    message: `The handout has ${quote(first.expected[index])} where your program prints ${quote(actual[index])}.`,
    hint: "Copy the handout's wording and drawing exactly. This is deducted once, and your logic was judged all the same.",
    evidence: examples
      .filter(({ game }) => game === first.game)
      .map(({ game, step, expected }) => turnDiff(game, step, expected)),
    share: Math.min(1, sum(kinds.map((kind) => SHARES[kind]))),
  };
  return { finding, game: first.game };
}
