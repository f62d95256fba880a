import { BOARD_SIZE, isValidSeed, SEEDS } from "../../../reference/wordsearch/board.js";
import { range } from "../../support/lists.js";
import type { Dice } from "../generate.js";
import { type DerivedWord, WORD_KINDS, type WordSearchInput } from "./input.js";

const WORDS_IN_A_GAME = 4;

/** A case of the same sort as `like`: another seed, other replies, or other words on another board. */
export function variedGame(
  like: WordSearchInput,
  all: readonly WordSearchInput[],
  dice: Dice,
): WordSearchInput {
  const seed = String(
    dice.pick([SEEDS.min + 1, SEEDS.max - 1, ...range(6).map(() => dice.between(SEEDS.min, SEEDS.max))]),
  );
  if (!isValidSeed(like.seed.trim())) {
    const far = dice.pick([1, 2, dice.between(3, SEEDS.max)]);
    return { ...like, seed: String(dice.pick([SEEDS.min - far, SEEDS.max + far])) };
  }
  if (like.replies) {
    const replies = all.flatMap((each) => each.replies ?? []);
    return { ...like, seed, replies: like.replies.map(() => dice.pick(replies)) };
  }
  if (like.words.length === 0) return { ...like, seed };
  return {
    seed,
    words: range(WORDS_IN_A_GAME).map(() => derivedWord(dice)),
    separateGames: like.separateGames,
  };
}

function derivedWord(dice: Dice): DerivedWord {
  const kind = dice.pick(WORD_KINDS);
  const letterCase = dice.pick(["upper", "lower", "mixed"] as const);
  if (kind === "path") return { kind, letterCase, length: dice.between(2, BOARD_SIZE ** 2) };
  if (kind !== "starts-at" && kind !== "ends-at") return { kind, letterCase };
  return { kind, letterCase, cell: [dice.between(1, BOARD_SIZE), dice.between(1, BOARD_SIZE)] };
}
