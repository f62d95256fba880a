import type { Cell } from "../../../reference/crossword/grid.js";
import { findPath, legalStep, sameCell, type StepRule } from "../../../reference/wordsearch/search.js";
import { textEvidence } from "../../core/evidence.js";
import type { Finding } from "../../core/finding.js";
import { range } from "../../support/lists.js";
import type { Answer } from "./answer.js";
import { isBoardLine } from "./board-reader.js";
import { answerDiff, cellName, faultEvidence, linesOf, pathEvidence } from "./evidence.js";

export type Verdict = "found" | "missing" | "silent" | "unclear";

/** What is wrong with one answer, given what its wording was taken to mean. */
export function searchFinding(answer: Answer, verdict: Verdict): Finding | undefined {
  const { word, board, path, marksAreRight } = answer;
  if (verdict === "unclear") {
    return {
      code: "format",
      topic: "unclear",
      message: `The answer for \`${word}\` says neither that it was found nor that it was not, so a person will read it.`,
      evidence: [answerDiff(answer)],
      unsure: true,
    };
  }
  const start = path?.[0];
  if (!path || !start) return verdict === "found" ? falseFound(answer) : undefined;
  if (verdict === "found") return marksAreRight ? undefined : wrongMarks(answer, path);
  return {
    code: "false-missing",
    message: `\`${word}\` is on the board, starting at ${cellName(start)}, but your program ${verdict === "silent" ? "said nothing about it" : "did not find it"}.`,
    hint: "Follow the numbered path by hand through your search. At which step does it give up?",
    evidence: [pathEvidence(`Your board, with a path for \`${word}\``, board, path), answerDiff(answer)],
  };
}

/** Allows a step to any neighbour, used or not, and staying in the same cell. */
export const reusingStep: StepRule = (path, next) =>
  path.slice(-1).every((last) => distance(last, next) <= 1);

function distance(a: Cell, b: Cell): number {
  return Math.max(Math.abs(a.row - b.row), Math.abs(a.col - b.col));
}

export function falseFound(answer: Answer): Finding {
  const { word, board } = answer;
  const prefixes = range(word.length).map((cut) =>
    findPath(board, word.slice(0, word.length - cut), legalStep),
  );
  const furthest = prefixes.find(Boolean) ?? [];
  const letter = `\`${word[furthest.length]?.toUpperCase()}\``;
  const why =
    furthest.length === 0
      ? `there is no ${letter} on the board`
      : findPath(board, word, reusingStep)
        ? "it can only be spelt by using a cell twice"
        : `after \`${word.slice(0, furthest.length)}\` no unused neighbour holds ${letter}`;
  return {
    code: "false-found",
    message: `Your program says that it found \`${word}\`, but ${why}.`,
    hint: "Each letter must be a neighbour of the one before, inside the board, and in a cell that the word has not used.",
    evidence: [
      pathEvidence(
        furthest.length > 0 ? "Your board, and how far the word gets" : "Your board",
        board,
        furthest,
      ),
      answerDiff(answer),
    ],
  };
}

function wrongMarks(answer: Answer, path: readonly Cell[]): Finding {
  const { word, board, marked, step } = answer;
  const right = pathEvidence(`A path for \`${word}\``, board, path);
  if (
    !marked &&
    linesOf(step.printed).filter(
      (line) => /[a-z]/i.test(line) && (isBoardLine(line) || !/[a-z]{2}/i.test(line)),
    ).length > 0 &&
    !step.printed.includes("+---+")
  ) {
    return {
      code: "wrong-marks",
      topic: "unreadable",
      message: `The board drawn after finding \`${word}\` could not be read with certainty, so a person will look at it.`,
      evidence: [right, textEvidence("What it printed", step.printed)],
      unsure: true,
    };
  }
  const extra = (marked ?? []).filter((cell) => !path.some((each) => sameCell(each, cell)));
  const lacking = path.filter((cell) => !marked?.some((each) => sameCell(each, cell)));
  return {
    code: "wrong-marks",
    message: `\`${word}\` was found, but ${whatIsMismarked(answer, extra, lacking)}.`,
    hint: "Exactly the cells of one path must be marked. Unmark a cell when you back out of it, and clear the marks before each word.",
    evidence: [
      right,
      ...(marked?.length
        ? [faultEvidence("The cells that are marked wrongly", board, [...extra, ...lacking])]
        : []),
      answerDiff(answer),
    ],
  };
}

function whatIsMismarked({ marked, step }: Answer, [extra]: Cell[], [lacking]: Cell[]): string {
  if (!marked)
    return step.printed.includes("|")
      ? "the board that followed had other letters"
      : "the board was not shown again with the word marked";
  if (extra) return `${cellName(extra)} is marked and is not part of it`;
  return lacking && marked.length > 0
    ? `${cellName(lacking)} is part of it and is not marked`
    : "no cell is marked";
}
