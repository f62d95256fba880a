import type { Board } from "../../../reference/wordsearch/board.js";
import { deriveWords } from "./derive.js";
import type { DerivedWord, WordSearchInput } from "./input.js";

export type LetterCase = NonNullable<DerivedWord["letterCase"]>;

const MOST_REMEMBERED = 2000;
// A class prints few different boards, so most lists have been worked out already.
const remembered = new Map<string, string[] | undefined>();

/** A case's words as they are typed on this board. Nothing if the board lacks one of the kinds. */
export function wordsFor(
  board: Board | undefined,
  specs: WordSearchInput["words"],
  usual: LetterCase,
): string[] | undefined {
  const key = JSON.stringify([board, specs, usual]);
  if (remembered.size > MOST_REMEMBERED) remembered.clear();
  if (!remembered.has(key)) remembered.set(key, workOut(board, specs, usual));
  return remembered.get(key);
}

function workOut(
  board: Board | undefined,
  specs: WordSearchInput["words"],
  usual: LetterCase,
): string[] | undefined {
  const words: string[] = [];
  for (const spec of specs) {
    const next =
      typeof spec === "string"
        ? [spec]
        : board &&
          deriveWords(board, spec, words.at(-1))?.map((word) => inCase(word, spec.letterCase ?? usual));
    if (!next) return undefined;
    words.push(...next);
  }
  return words;
}

function inCase(word: string, letterCase: LetterCase): string {
  if (letterCase === "upper") return word;
  return letterCase === "lower" ? word.toLowerCase() : word.charAt(0) + word.slice(1).toLowerCase();
}
