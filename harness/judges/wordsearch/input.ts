import type { BoardGenerator } from "../../../reference/wordsearch/board.js";
import type { JavaStyleRules } from "../../languages/java/style-rules.js";

export const DIRECTIONS = {
  north: [-1, 0],
  "north-east": [-1, 1],
  east: [0, 1],
  "south-east": [1, 1],
  south: [1, 0],
  "south-west": [1, -1],
  west: [0, -1],
  "north-west": [-1, -1],
} as const;

export type Direction = keyof typeof DIRECTIONS;

/** The kinds of word that can be derived from whatever board a program prints. */
export const WORD_KINDS = [
  ...(Object.keys(DIRECTIONS) as Direction[]),
  "starts-at",
  "ends-at",
  "one-letter",
  "path",
  "later-start",
  "backtrack",
  "revisit",
  "overlaps-last",
  "absent-letter",
  "absent-one-letter",
  "wrong-last-letter",
  "not-adjacent",
  "reuses-first-cell",
  "reuses-later-cell",
  "closes-a-loop",
  "same-cell-twice",
  "wraps",
  "too-long",
] as const;

export type WordKind = (typeof WORD_KINDS)[number];

export type DerivedWord = {
  kind: WordKind;
  /** For `path`: from 2 to 16 letters. */
  length?: number;
  /** For `starts-at` and `ends-at`: row and column, from 1 to 4. */
  cell?: [number, number];
  letterCase?: "upper" | "lower" | "mixed";
};

/** A word-search case, once it is loaded. */
export type WordSearchInput = {
  /** What is typed for the seed. One that is out of range, or no number, must not start a game. */
  seed: string;
  /** Another bad seed, typed when `seed` is refused. Without it, `seed` is typed again. */
  secondSeed?: string;
  /** With no words, the case checks the seed and the board. */
  words: (string | DerivedWord)[];
  /** Typed in order at the "another word?" prompts, before the usual `y` and `n`. Bad ones must be asked again. */
  replies?: string[];
  /** Gives each word a game of its own, so that no search can disturb the next. */
  separateGames?: boolean;
};

export type WordSearchOptions = {
  /** `any` accepts every valid board. `hint` or `sample` accepts only the boards of that generator. */
  board: "any" | BoardGenerator;
  style: JavaStyleRules;
};
