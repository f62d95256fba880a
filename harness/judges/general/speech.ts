import type { GeneralOptions } from "./input.js";
import { linesOf, tokensOf } from "./lines.js";
import type { Exchange } from "./play.js";

/** One turn, with what the program tells kept apart from what it asks. */
export interface Speech {
  answers: string[];
  /** No lines, one, or a question and then a bare `> `. */
  prompt: string[];
  waits: boolean;
  /** The latest lines that were typed before this turn. */
  heard: string[];
}

const MOST_HEARD = 50;

const ASKING =
  /([:?>]|\?\s*[([].*[)\]]|[([]\s*y\w*\s*\/\s*n\w*\s*[)\]])\s*$|^\s*(please\s+)?(enter|type|input|choose|select|give)\b/i;

export function looksLikePrompt(line: string): boolean {
  return line.length <= 200 && ASKING.test(line);
}

/** Splits each turn by how it looks. `studyHabits` adds what only all the cases together can show. */
export function speechesOf(turns: readonly Exchange[], options: GeneralOptions): Speech[] {
  let hasAsked = false;
  return turns.map(({ printed, typed }, index) => {
    const lines = linesOf(printed, options);
    const heard = turns.slice(Math.max(0, index - MOST_HEARD), index).flatMap((turn) => turn.typed ?? []);
    const waits = typed !== undefined;
    const last = lines.at(-1) ?? "";
    const isUnfinished = printed.slice(printed.lastIndexOf("\n") + 1).trim() !== "";
    let size = 0;
    if (waits && isUnfinished) {
      size = tokensOf(last).length === 0 && looksLikePrompt(lines.at(-2) ?? "") ? 2 : 1;
    } else if (waits && index === 0) {
      size = looksLikePrompt(last) || /^\D*\p{L}\D*$/u.test(last) ? 1 : 0;
    } else if (waits && hasAsked) {
      // A program that echoes "why?" is not asking.
      size = looksLikePrompt(last) && !echoes(last, heard.at(-1) ?? "") ? 1 : 0;
    }
    hasAsked ||= size > 0;
    return {
      answers: lines.slice(0, lines.length - size),
      prompt: lines.slice(lines.length - size),
      waits,
      heard,
    };
  });
}

function echoes(line: string, typed: string): boolean {
  return /[:?>]\s*$/.test(typed) && line.trimEnd().endsWith(typed.trimEnd().slice(-1));
}

/** A line's wording: numbers become `#`, and words that were typed `_`. */
export function wordingOf(line: string, heard: readonly string[] = []): string {
  const typed = new Set(heard.flatMap(tokensOf));
  const masked = tokensOf(line).map((token) => (/\d/.test(token) ? "#" : typed.has(token) ? "_" : token));
  return masked.join(" ").replace(/_( _)+/g, "_");
}

/** The part of a prompt that may tell something: the "Too low." of "Too low. Guess again:". */
export function remarkIn(prompt: string): string {
  if (!looksLikePrompt(prompt)) return prompt;
  return /^([^([]*[.!,;])\s+\S/.exec(prompt)?.[1] ?? "";
}
