import type { Cell } from "../../../reference/crossword/grid.js";
import type { Board } from "../../../reference/wordsearch/board.js";
import { findPath } from "../../../reference/wordsearch/search.js";
import { endedWell } from "../ending.js";
import { type Drawing, isBoardLine, readBoards } from "./board-reader.js";
import type { Game, Step } from "./game.js";
import { markReadings, pathThrough, sameLetters } from "./marks.js";
import { promptIn, withoutWord, WORD_PLACEHOLDER } from "./prompts.js";

/** A program's answer to one word. */
export interface Answer {
  game: Game;
  step: Step;
  word: string;
  /** The board that it had last shown. */
  board: Board;
  /** A path that spells the word: the one that it marked, if that is valid. */
  path: Cell[] | undefined;
  /** `unclear` is wording that says neither; `silent` is no wording at all. */
  said: "found" | "missing" | "unclear" | "silent";
  /** Its verdict with the word taken out, for comparing one answer with another. */
  wording: string;
  /** The cells that it marked. Absent if it drew no board, or drew other letters. */
  marked: Cell[] | undefined;
  marksAreRight: boolean;
  /** The board that opened the round still had marks on it. */
  hasStaleMarks: boolean;
}

const HANDOUT_FOUND = new RegExp(`${WORD_PLACEHOLDER}\\s*was found on the board`, "i");
const NEGATIVE =
  /\b(not|no|never|none|nope|nowhere|cannot|unable|sorry|unfortunately|fail(ed|s|ure)?|missing|absent|false|invalid|incorrect|wrong|too (long|short)|isnt|wasnt|cant|doesnt|couldnt|didnt)\b|n['’]t\b|notfound|\b(0|zero) (match|time|result|path|way|occur)/i;
const POSITIVE =
  /\b(found|exists?|present|located|appears|contains|yes|true|success\w*|congrat\w*|correct|match(ed)?|valid|got it|is (on|in|there|here))\b/i;

const answersByGame = new WeakMap<Game, Answer[]>();

/** The words that the program got through. One that it crashed or hung on has no answer. */
export function answersOf(game: Game): Answer[] {
  const answers = answersByGame.get(game) ?? readAnswers(game);
  answersByGame.set(game, answers);
  return answers;
}

function readAnswers(game: Game): Answer[] {
  const answers: Answer[] = [];
  let plain: Drawing | undefined = readBoards(game.opening).at(-1);
  let shown = plain;
  for (const step of game.steps) {
    const drawings = readBoards(step.printed);
    const board = shown?.board ?? game.board;
    const endedBadly = !step.next && !endedWell(game.ending);
    if (step.role === "word" && board && !endedBadly) {
      const unmarked = shown && plain && hasMarksLeft(plain, shown) ? plain.board : undefined;
      answers.push({
        ...readAnswer(step, unmarked ?? board, plain, drawings),
        game,
        hasStaleMarks: unmarked !== undefined,
      });
    }
    if (step.role !== "word" && drawings.length > 0) {
      shown = drawings.at(-1);
      plain ??= shown;
    }
  }
  return answers;
}

function hasMarksLeft(plain: Drawing, shown: Drawing): boolean {
  return shown !== plain && markReadings(plain, shown).length > 0 && sameLetters(plain.board, shown.board);
}

function readAnswer(
  step: Step,
  board: Board,
  plain: Drawing | undefined,
  drawings: Drawing[],
): Omit<Answer, "game" | "hasStaleMarks"> {
  const word = step.typed;
  const same = drawings.filter((drawing) => sameLetters(drawing.board, board));
  const readings = same.flatMap((drawing) => markReadings(plain && { ...plain, board }, drawing));
  const markedPath = readings.map((cells) => pathThrough(board, word, cells)).find(Boolean);
  const lines = step.printed
    .split("\n")
    .filter((line) => !isBoardLine(line))
    .map((line) => withoutWord(line.trim(), word))
    // A verdict printed without a line end shares its line with the next question.
    .flatMap((line) =>
      promptIn(line)
        ? line.split(/(?<=[.!])\s*(?=[A-Z])|(?=Do you|Would you)/).filter((part) => !promptIn(part))
        : [line],
    );
  const verdict = verdictIn(lines);
  const said = verdict ?? (markedPath ? "found" : lines.length > 0 ? "unclear" : "silent");
  return {
    step,
    word,
    board,
    path: markedPath ?? findPath(board, word),
    said,
    wording: lines.join("\n").replace(/[1-9]\d*/g, "#"),
    marked: markedPath ?? readings[0] ?? (same.length > 0 ? [] : undefined),
    marksAreRight: markedPath !== undefined,
  };
}

/**
 * Debugging lines may say anything, so the handout's own sentence counts first, then the last line that names the word.
 * "no match at 0,1", "CAT is present", "done: false" therefore means found.
 */
export function verdictIn(lines: readonly string[]): "found" | "missing" | undefined {
  if (lines.some((line) => HANDOUT_FOUND.test(line))) return "found";
  const telling = lines.filter((line) => NEGATIVE.test(line) || POSITIVE.test(line));
  const line = telling.findLast((each) => each.includes(WORD_PLACEHOLDER)) ?? telling.at(-1);
  return line === undefined ? undefined : NEGATIVE.test(line) ? "missing" : "found";
}
