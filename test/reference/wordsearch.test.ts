import { expect, test } from "vitest";
import { playWordSearch } from "../../reference/wordsearch/dialogue.js";
import { findPath } from "../../reference/wordsearch/search.js";

const EDGE = "+---+ +---+ +---+ +---+";
const drawn = (...rows: string[]) => [...rows, "| Q | | W | | V | | F |"].flatMap((row) => [EDGE, row, EDGE]);
const ROUND = [
  ...drawn("| M | | F | | A | | D |", "| Y | | O | | D | | F |", "| G | | X | | B | | P |"),
  "Enter a word to search for on the word search board:",
];
const AGAIN = ["-".repeat(56), "Do you want to search for another word? (Y / N)"];

test("the sample's generator replays the handout's game", () => {
  const typed = ["9999", "yoda", "what?", "5", "y", "Fox", "y", "add", "n"];
  expect(playWordSearch(typed, "sample").split("\n")).toEqual([
    "Enter seed: 9999",
    ...ROUND,
    "yoda",
    "'yoda' was found on the board!",
    ...drawn("| M | | F | |<A>| | D |", "|<Y>| |<O>| |<D>| | F |", "| G | | X | | B | | P |"),
    ...AGAIN,
    "what?",
    "Invalid response. Y / N?",
    "5",
    "Invalid response. Y / N?",
    "y",
    ...ROUND,
    "Fox",
    "'Fox' was found on the board!",
    ...drawn("| M | |<F>| | A | | D |", "| Y | |<O>| | D | | F |", "| G | |<X>| | B | | P |"),
    ...AGAIN,
    "y",
    ...ROUND,
    "add",
    "'add' was found on the board!",
    ...drawn("| M | | F | |<A>| |<D>|", "| Y | | O | |<D>| | F |", "| G | | X | | B | | P |"),
    ...AGAIN,
    "n",
    "Terminating ...",
    "",
  ]);
});

test("only a seed from 1 to 9999 starts a game, on the hint's board by default", () => {
  expect(playWordSearch(["0", "10000", "-3", "ten", ""])).not.toContain(EDGE);
  expect(playWordSearch(["1"])).toContain(EDGE);
  expect(playWordSearch(["0", "9999"])).toContain("| M | | Z | | N | | G |");
});

const BOARD = ["ABCD", "BEFG", "HIJK", "LMNO"];

test("the search backs out of a dead end", () => {
  expect(findPath(BOARD, "abh")).toEqual([0, 1, 2].map((row) => ({ row, col: 0 })));
});

test.each([
  ["uses a cell twice", "aea"],
  ["wraps round an edge", "da"],
  ["skips a cell", "ac"],
  ["is empty", ""],
])("a word that %s is not found", (_, word) => {
  expect(findPath(BOARD, word)).toBeUndefined();
});
