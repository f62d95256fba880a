import type { Cell } from "../../../reference/crossword/grid.js";
import type { Board } from "../../../reference/wordsearch/board.js";
import {
  areNeighbours,
  cellsOf,
  findPath,
  legalStep,
  sameCell,
  type StepRule,
} from "../../../reference/wordsearch/search.js";
import type { Diagnosis } from "../../core/finding.js";
import type { Answer } from "./answer.js";
import type { Habits } from "./habits.js";
import { DIRECTIONS } from "./input.js";
import { reusingStep } from "./search-findings.js";

/** A bug, as the search that would result from it. */
interface Theory extends Diagnosis {
  finds(board: Board, word: string): boolean;
}

const byRule =
  (rule: StepRule) =>
  (board: Board, word: string): boolean =>
    findPath(board, word, rule) !== undefined;
const without = (isBarred: (from: Cell | undefined, to: Cell) => boolean): Theory["finds"] =>
  byRule((path, next) => legalStep(path, next) && !isBarred(path.at(-1), next));
const isUnused = (path: readonly Cell[], next: Cell): boolean => !path.some((cell) => sameCell(cell, next));
const missing = (title: string, advice: string, finds: Theory["finds"]): Theory => ({
  code: "false-missing",
  title,
  advice,
  finds,
});
const found = (title: string, advice: string, rule: StepRule): Theory => ({
  code: "false-found",
  title,
  advice,
  finds: byRule(rule),
});

const THEORIES: Theory[] = [
  missing(
    "Never finds a word",
    "No word was found at all. Check the base case, and that a recursive call's result is returned.",
    () => false,
  ),
  missing(
    "Finds only capitals",
    "The board is in capitals, but words may be typed in any case. Convert the word before you search.",
    (board, word) => word === word.toUpperCase() && byRule(legalStep)(board, word),
  ),
  missing(
    "Never goes diagonally",
    "A cell has eight neighbours. Your search tries only the four above, below and beside it.",
    without((from, to) => from !== undefined && from.row !== to.row && from.col !== to.col),
  ),
  ...Object.entries(DIRECTIONS).map(([name, [down, across]]) =>
    missing(
      `Never goes ${name}`,
      "One of the eight neighbours is left out, or listed twice in place of it.",
      without((from, to) => from?.row === to.row - down && from.col === to.col - across),
    ),
  ),
  ...(["row", "col"] as const).flatMap((axis) =>
    [0, 3].map((edge) =>
      missing(
        `Never uses the ${edge === 0 ? "first" : "last"} ${axis === "row" ? "row" : "column"}`,
        "Rows and columns run from 0 to 3. Check the `<` and `<=` in your loops and your edge test.",
        without((_, to) => to[axis] === edge),
      ),
    ),
  ),
  missing(
    "Tries only the first starting cell",
    "The first letter may be on the board twice. If one start fails, go on to the next.",
    (board, word) => {
      const start = cellsOf(board).find(
        ({ row, col }) => board[row]![col]!.toUpperCase() === word[0]!.toUpperCase(),
      );
      return without((from, to) => !from && !(start && sameCell(start, to)))(board, word);
    },
  ),
  found(
    "Lets the first cell be used again",
    "Mark the starting cell as visited before you look at its neighbours.",
    (path, next) => path.length === 0 || (areNeighbours(path.at(-1)!, next) && isUnused(path.slice(1), next)),
  ),
  found(
    "Lets a cell be used twice",
    "Mark a cell as visited while it is part of the path, and do not step onto a visited cell.",
    reusingStep,
  ),
  found(
    "Lets a cell be used twice",
    "Mark a cell as visited while it is part of the path, and do not step onto a visited cell.",
    (path, next) => path.length === 0 || areNeighbours(path.at(-1)!, next),
  ),
  found(
    "Wraps at the edge",
    "A cell on one edge is no neighbour of a cell on the other. Reject a step that leaves the board.",
    (path, next) => {
      const last = path.at(-1) ?? next;
      return (
        isUnused(path, next) && Math.abs(last.row - next.row) !== 2 && Math.abs(last.col - next.col) !== 2
      );
    },
  ),
  found(
    "Wraps at the edge",
    "The end of one row is no neighbour of the start of the next. Check the column, not only the index.",
    (path, next) => {
      const last = path.at(-1) ?? next;
      return (
        isUnused(path, next) &&
        [0, 1, 3, 4, 5].includes(Math.abs(4 * (last.row - next.row) + last.col - next.col))
      );
    },
  ),
  found("Ignores whether letters are neighbours", "Each letter must be next to the one before it.", isUnused),
  {
    code: "false-found",
    title: "Says that every word is found",
    advice: "Check what your search returns when no neighbour matches.",
    finds: () => true,
  },
];

/** A cause is named only if it predicts every verdict that the program gave, right and wrong. */
export function diagnose(habits: Habits): Diagnosis[] {
  const distinct = [
    ...new Map(
      habits.answers.map((answer) => [`${answer.board.join()} ${answer.word} ${answer.said}`, answer]),
    ).values(),
  ];
  const isFound = (answer: Answer): boolean => habits.verdictOf(answer) === "found";
  const wrong = distinct.filter((answer) => isFound(answer) !== Boolean(answer.path));
  const mismarked = distinct.filter((answer) => isFound(answer) && answer.path && !answer.marksAreRight);
  const predicts =
    (theory: Theory) =>
    (answer: Answer): boolean =>
      theory.finds(answer.board, answer.word) === isFound(answer);
  const theory =
    wrong.length > 0 && distinct.length >= 8
      ? THEORIES.find((each) => wrong.every(predicts(each)) && distinct.every(predicts(each)))
      : undefined;
  if (theory) return [{ code: theory.code, title: theory.title, advice: theory.advice }];
  const failures = [...wrong, ...mismarked];
  const cause = failures.length >= 2 ? causeInState(wrong, mismarked, distinct) : undefined;
  return cause ? [{ code: mismarked.length > 0 ? "wrong-marks" : "false-missing", ...cause }] : [];
}

/** Bugs whose effect depends on the order in which neighbours are tried, or on earlier words. */
function causeInState(
  wrong: readonly Answer[],
  mismarked: readonly Answer[],
  all: readonly Answer[],
): Omit<Diagnosis, "code"> | undefined {
  if (wrong.some(({ path }) => !path)) return undefined;
  const failures = [...wrong, ...mismarked];
  const isLater = ({ game, step }: Answer): boolean =>
    game.steps.find(({ role }) => role === "word") !== step;
  if (failures.every(isLater) && all.filter((answer) => !isLater(answer)).length >= 8) {
    return {
      title: "Keeps marks from the last word",
      advice: "Only words after the first go wrong. Clear the visited cells before each search.",
    };
  }
  if (!failures.every(hasDeadEnd)) return undefined;
  if (mismarked.length > 0 && mismarked.every(({ marked = [], word }) => marked.length > word.length)) {
    return {
      title: "Does not unmark when backing up",
      advice: "When no neighbour works, set the cell back to unvisited before you return.",
    };
  }
  return mismarked.length === 0
    ? {
        title: "Does not recover from a dead end",
        advice:
          "It fails only where a letter fits in two places. When one leads nowhere, unmark it and try the other.",
      }
    : undefined;
}

/** Whether some start of the word can be spelt along a route that the found path does not take. */
function hasDeadEnd({ board, word, path = [] }: Answer): boolean {
  return path.some((cell, index) =>
    findPath(
      board,
      word.slice(0, index + 1),
      (route, next) => legalStep(route, next) && (route.length < index || !sameCell(next, cell)),
    ),
  );
}
