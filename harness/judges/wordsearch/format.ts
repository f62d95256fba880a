import { isValidSeed } from "../../../reference/wordsearch/board.js";
import { answerLines, roundLines, WORDING } from "../../../reference/wordsearch/dialogue.js";
import type { Finding } from "../../core/finding.js";
import { sum } from "../../support/lists.js";
import { asCode } from "../../support/words.js";
import { answersOf } from "./answer.js";
import { isBoardLine } from "./board-reader.js";
import { linesOf, turnDiff } from "./evidence.js";
import { type Game, isRefusal, type Step } from "./game.js";
import type { AnswerProfile } from "./answer-profile.js";

export interface FormatDifference {
  game: Game;
  step: Step | undefined;
  expected: string[];
  /** `*M*` for `|<M>|` is `drawing`, "Bye" for "Terminating ..." is `wording`, and "terminating..." is `spacing`. */
  kind: "drawing" | "wording" | "spacing";
}

/** Shares of the deduction. The handout stresses the drawing most; spacing and capitals matter least. */
const SHARES = { drawing: 0.6, wording: 0.4, spacing: 0.15 };
/** A quoted line must fit in a sentence. */
const LONGEST_QUOTE = 80;

/** The turns that are right in substance, but worded or drawn otherwise than in the handout. */
export function formatDifferences(game: Game, profile: AnswerProfile): FormatDifference[] {
  return [undefined, ...game.steps].flatMap((step) => {
    const expected = step
      ? expectedAfter(step, game, profile)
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

/** The handout's lines for a turn. There are none if it leaves the wording open, or if the turn has another fault. */
function expectedAfter(step: Step, game: Game, profile: AnswerProfile): string[] | undefined {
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
  if (answer && profile.contradicts(answer)) return undefined;
  return answer && profile.verdictOf(answer) === "found" && answer.marksAreRight && next === "yes-no"
    ? answerLines(answer.board, answer.word, answer.path)
    : undefined;
}

/** One finding, however many turns differ. It shows the most serious kind of difference. */
export function formatFinding(
  differences: readonly FormatDifference[],
): { finding: Finding; game: Game } | undefined {
  const examples = (["drawing", "wording", "spacing"] as const).flatMap(
    (kind) => differences.find((difference) => difference.kind === kind) ?? [],
  );
  const [first] = examples;
  if (!first) return undefined;
  const actual = linesOf(first.step?.printed ?? first.game.opening);
  const at = first.expected.findIndex((line, index) => line !== actual[index]);
  const quote = (line: string | undefined): string =>
    line === undefined ? "nothing" : asCode(line, LONGEST_QUOTE);
  const index = at < 0 ? first.expected.length : at;
  const finding = {
    code: "format",
    message: `The handout has ${quote(first.expected[index])} where your program prints ${quote(actual[index])}.`,
    hint: "Copy the handout's wording and drawing exactly. This costs points only once, however many lines differ.",
    evidence: examples
      .filter(({ game }) => game === first.game)
      .map(({ game, step, expected }) => turnDiff(game, step, expected)),
    share: Math.min(1, sum(examples.map(({ kind }) => SHARES[kind]))),
  };
  return { finding, game: first.game };
}
