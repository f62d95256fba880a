import type { Cell } from "../../../reference/cell.js";
import type { Board } from "../../../reference/wordsearch/board.js";
import { findPath } from "../../../reference/wordsearch/search.js";
import { memoise } from "../../support/memoise.js";
import { endedWell } from "../ending.js";
import {
  type Drawing,
  isBoardLine,
  MAX_CACHED_TURN_LENGTH,
  MAX_CACHED_TURNS,
  readBoards,
} from "./board-reader.js";
import type { Game, Step } from "./game.js";
import { findMarkReadings, findPathThrough, sameLetters } from "./marks.js";
import { classifyPrompt, maskWord, WORD_PLACEHOLDER } from "./prompts.js";

/** `unclear` is wording that says neither; `silent` is no wording at all. */
export type Verdict = "found" | "missing" | "unclear" | "silent";

/** A program's answer to one word. */
export interface Answer {
  game: Game;
  step: Step;
  word: string;
  /** The board that it had last shown. */
  board: Board;
  /** A path that spells the word: the one that it marked, if that is valid. */
  path: Cell[] | undefined;
  /** The verdict by keywords alone. `AnswerProfile.interpret` refines it. */
  said: Verdict;
  /** Its verdict with the word taken out, for comparing one answer with another. */
  wording: string;
  /** The cells that it marked. Absent if it drew no board, or drew other letters. */
  marked: Cell[] | undefined;
  marksAreRight: boolean;
  /** The board that opened the round still had marks on it. */
  hasStaleMarks: boolean;
}

type TurnAnswer = Omit<Answer, "game" | "step" | "hasStaleMarks">;

const HANDOUT_FOUND = new RegExp(`${WORD_PLACEHOLDER}\\s*was found on the board`, "i");
const NEGATIVE =
  /\b(not|no|never|none|nope|nowhere|cannot|unable|sorry|unfortunately|fail(ed|s|ure)?|missing|absent|false|invalid|incorrect|wrong|too (long|short)|isnt|wasnt|cant|doesnt|couldnt|didnt)\b|n['’]t\b|notfound|\b(0|zero) (match|time|result|path|way|occur)/i;
const POSITIVE =
  /\b(found|exists?|present|located|appears|contains|yes|true|success\w*|congrat\w*|correct|match(ed)?|valid|got it|is (on|in|there|here))\b/i;

const answersByGame = new WeakMap<Game, Answer[]>();

/** A game's answers, cached. A word that the program crashed or hung on has none. */
export function readAnswers(game: Game): Answer[] {
  const answers = answersByGame.get(game) ?? parseAnswers(game);
  answersByGame.set(game, answers);
  return answers;
}

function parseAnswers(game: Game): Answer[] {
  const answers: Answer[] = [];
  let plain: Drawing | undefined = readBoards(game.opening).at(-1);
  let shown = plain;
  for (const step of game.steps) {
    const drawings = readBoards(step.printed);
    const board = shown?.board ?? game.board;
    const endedBadly = !step.next && !endedWell(game.ending);
    if (step.role === "word" && board && !endedBadly) {
      const unmarked = shown && plain && hasMarksLeft(plain, shown) ? plain.board : undefined;
      const read = step.printed.length < MAX_CACHED_TURN_LENGTH ? readShortAnswer : readAnswer;
      answers.push({
        ...read(step.typed, step.printed, unmarked ?? board, plain),
        game,
        step,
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
  return (
    shown !== plain && findMarkReadings(plain, shown).length > 0 && sameLetters(plain.board, shown.board)
  );
}

/** Each answer is read when it is played and again when it is judged, and many programs give the same ones. */
const readShortAnswer = memoise(readAnswer, {
  key: (word, printed, board, plain) => JSON.stringify([word, board, plain?.gaps]) + printed,
  maxEntries: MAX_CACHED_TURNS,
});

function readAnswer(word: string, printed: string, board: Board, plain: Drawing | undefined): TurnAnswer {
  const sameBoard = readBoards(printed).filter((drawing) => sameLetters(drawing.board, board));
  const readings = sameBoard.flatMap((drawing) => findMarkReadings(plain && { ...plain, board }, drawing));
  const markedPath = readings.map((cells) => findPathThrough(board, word, cells)).find(Boolean);
  const lines = findVerdictLines(printed, word);
  let said: Verdict | undefined = readVerdict(lines);
  if (markedPath) said ??= "found";
  said ??= lines.length > 0 ? "unclear" : "silent";
  return {
    word,
    board,
    path: markedPath ?? findPath(board, word),
    said,
    wording: lines.join("\n").replace(/[1-9]\d*/g, "#"),
    marked: markedPath ?? readings[0] ?? (sameBoard.length > 0 ? [] : undefined),
    marksAreRight: markedPath !== undefined,
  };
}

/** The lines that are neither board nor prompt, with a placeholder for the word. */
function findVerdictLines(printed: string, word: string): string[] {
  const textLines = printed.split("\n").filter((line) => !isBoardLine(line));
  return textLines.flatMap((raw) => {
    const line = maskWord(raw.trim(), word);
    if (!classifyPrompt(line)) return [line];
    // A verdict printed without a line end shares its line with the next question.
    const sentences = line.split(/(?<=[.!])\s*(?=[A-Z])|(?=Do you|Would you)/);
    return sentences.filter((sentence) => !classifyPrompt(sentence));
  });
}

/**
 * Debugging lines may say anything, so the handout's own sentence counts first, then the last line that names the word.
 * "no match at 0,1", "CAT is present", "done: false" therefore means found.
 */
export function readVerdict(lines: readonly string[]): "found" | "missing" | undefined {
  if (lines.some((line) => HANDOUT_FOUND.test(line))) return "found";
  const withKeyword = lines.filter((line) => NEGATIVE.test(line) || POSITIVE.test(line));
  const line = withKeyword.findLast((each) => each.includes(WORD_PLACEHOLDER)) ?? withKeyword.at(-1);
  if (line === undefined) return undefined;
  return NEGATIVE.test(line) ? "missing" : "found";
}
