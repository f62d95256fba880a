import {
  type Board,
  BOARD_SIZE,
  type BoardGenerator,
  generateBoard,
  isValidSeed,
} from "../../../reference/wordsearch/board.js";
import { textEvidence } from "../../core/evidence.js";
import type { Finding } from "../../core/finding.js";
import { groupBy, range, unique } from "../../support/lists.js";
import { answersOf } from "./answer.js";
import { isRetry } from "./dialogue-findings.js";
import { linesOf, pathEvidence } from "./evidence.js";
import type { Game } from "./game.js";
import type { WordSearchOptions } from "./input.js";
import { sameLetters } from "./marks.js";

type Shown = Game & { board: Board };

/** Sixteen random letters are this alike less than once in ten thousand boards. */
const FEWEST_DIFFERENT_LETTERS = 7;

function shownIn(games: readonly Game[]): Shown[] {
  return games.filter(
    (game): game is Shown => game.board !== undefined && isValidSeed(game.seed.trim()) && !isRetry(game),
  );
}

export function generatorOf(games: readonly Game[]): BoardGenerator | undefined {
  const shown = [
    ...new Map(shownIn(games).map((game) => [`${game.seed} ${game.board.join()}`, game])).values(),
  ];
  const matches = (generator: BoardGenerator): boolean =>
    shown.every(({ seed, board }) => sameLetters(board, generateBoard(Number(seed), generator)));
  return shown.length === 0 ? undefined : (["hint", "sample"] as const).find(matches);
}

/** What is wrong with a program's boards, taken together. Games whose seeds students may see come first. */
export function boardFinding(
  games: readonly Game[],
  required: WordSearchOptions["board"],
): { finding: Finding; games: Game[] } | undefined {
  const shown = shownIn(games);
  const fault = (
    message: string,
    hint: string,
    ...examples: [Shown, Board?][]
  ): { finding: Finding; games: Game[] } => {
    const evidence = examples.map(([{ seed, board }, other]) =>
      pathEvidence(`${other ? "Later, with" : "With"} seed ${seed}`, other ?? board),
    );
    return {
      finding: { code: "wrong-board", message, hint, evidence },
      games: examples.map(([game]) => game),
    };
  };
  const seedHint =
    "Make one `new Random(seed)` from the seed that was typed, and draw all 16 letters from it, once.";

  const misshapen = shown.find(({ board }) => board.length !== BOARD_SIZE || board[0]!.length !== BOARD_SIZE);
  if (misshapen)
    return fault(
      `The board is ${misshapen.board.length} × ${misshapen.board[0]!.length}, not 4 × 4.`,
      "Check the size of your array and the ends of your loops.",
      [misshapen],
    );
  const sorted = (board: Board): string => board.join("").split("").sort().join("");
  const odd = shown.find(
    ({ seed, board }) =>
      /[^A-Z]/.test(board.join("")) && sorted(board) !== sorted(generateBoard(Number(seed), "sample")),
  );
  if (odd)
    return fault(
      "The board holds something other than the capitals A to Z.",
      "The capitals are the characters 65 to 90.",
      [odd],
    );

  const bySeed = [...groupBy(shown, ({ seed }) => Number(seed)).values()];
  for (const [first, ...again] of bySeed as [Shown, ...Shown[]][]) {
    const other = again.find(({ board }) => !sameLetters(board, first.board));
    if (other)
      return fault("The same seed gave two different boards.", seedHint, [first], [other, other.board]);
  }
  for (const game of shown.toSorted((a, b) => a.steps.length - b.steps.length)) {
    const later = answersOf(game).find(({ board }) => !sameLetters(board, game.board));
    if (later)
      return fault(
        "The board changed between one word and the next.",
        "Fill the board once, and put back any letter that the search overwrites.",
        [game],
        [game, later.board],
      );
  }
  const firsts = bySeed.map(([first]) => first!);
  const twins = [...groupBy(firsts, ({ board }) => board.join()).values()];
  const alike = twins.find((group) => group.length > 1);
  if (alike && twins.length <= firsts.length / 2)
    return fault("Different seeds gave the same board.", seedHint, [alike[0]!], [alike[1]!]);

  const plain = firsts.filter(({ board }) => isDegenerate(board));
  const hasFewLetters =
    firsts.length > 3 && unique(firsts.flatMap(({ board }) => board.join("").split(""))).length < 13;
  if (plain.length > firsts.length / 2 || hasFewLetters)
    return fault("The board's letters are not drawn at random from A to Z.", seedHint, [
      plain[0] ?? firsts[0]!,
    ]);
  const unlike =
    required === "any"
      ? undefined
      : firsts.find(({ seed, board }) => !sameLetters(board, generateBoard(Number(seed), required)));
  return (
    unlike &&
    fault(
      `This course asks for the board of the handout's ${required}, and this is another.`,
      `Fill the board row by row with \`nextInt(${required === "hint" ? 26 : 27}) + 65\`.`,
      [unlike],
    )
  );
}

function isDegenerate(board: Board): boolean {
  const letters = board.join("");
  const strides = range(letters.length - 1).map(
    (index) => (letters.charCodeAt(index + 1) - letters.charCodeAt(index) + 26) % 26,
  );
  const isRun = [...groupBy(strides, (stride) => stride).values()].some((same) => same.length >= 10);
  return isRun || unique(letters).length < FEWEST_DIFFERENT_LETTERS;
}

/** For a game in which no board could be read. */
export function noBoardFinding({ opening, steps }: Game): Finding {
  const printed = [opening, ...steps.map(({ typed, printed: after }) => `${typed}\n${after}`)].join("");
  const mayBeDrawn =
    linesOf(printed).filter(
      (line) => /[A-Z].*[A-Z].*[A-Z].*[A-Z]/.test(line) && !/[a-z]{4}.* .*[a-z]{4}/.test(line),
    ).length > 0;
  return {
    code: "wrong-board",
    topic: "not-shown",
    message: mayBeDrawn
      ? "The board could not be read with certainty, so a person will look at it."
      : "No board of letters was shown after the seed.",
    hint: "Ask for the seed, and then print the 4 × 4 board as the handout draws it.",
    evidence: [textEvidence("The game, with what was typed", printed, 30)],
    ...(mayBeDrawn && { unsure: true }),
  };
}
