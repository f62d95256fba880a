import { isBoardLine } from "./board-reader.js";

export type Prompt = "seed" | "word" | "yes-no" | "pause" | "name";

const YES_NO = /\by\b.{0,25}\bn\b|\bn\b.{0,5}\by\b|\byes\b.*\bno\b/;
const ANOTHER =
  /(another|again|continue|more words|keep (going|playing|searching)|(want|like) to (play|start))[^:]*\?/;
const ASKS_FOR_WORD =
  /\b(enter|type|input|give|what|which|next|new)\b.*\b(word|string|search|look)|\bword\b[^.!]*[:?>]\s*$|\bsearch( for)?\s*[:?>]\s*$/;

/** What a line asks for, if its wording tells. */
export function promptIn(line: string): Prompt | undefined {
  const text = line.toLowerCase();
  if (YES_NO.test(text)) return "yes-no";
  if (/\bseed\b|\b9999\b|\b(enter|type|pick|choose)\b.*\b(number|integer)\b/.test(text)) return "seed";
  if (ANOTHER.test(text) && !/\b(enter|type|what|which)\b/.test(text)) return "yes-no";
  if (/^\W*(press|hit)\b.*\b(enter|return|key)\b/.test(text) && !/\bword\b/.test(text)) return "pause";
  if (/\byour name\b|^\W*(player\W*)?name\W*$/.test(text)) return "name";
  return ASKS_FOR_WORD.test(text) ? "word" : undefined;
}

/** What a program that has just printed this is waiting for. Only what follows its last board can say. */
export function promptOf(printed: string, typed = ""): Prompt | undefined {
  const lines = printed.split("\n").filter((line) => /[a-z]/i.test(line));
  const tail = lines.slice(lines.findLastIndex(isBoardLine) + 1).slice(-3);
  const prompts = tail.map((line) => promptIn(withoutWord(line.slice(-300), typed)));
  return prompts.findLast((prompt) => prompt !== undefined);
}

/** The word that was typed could be `not`, `seed` or `y`, so its first echo must not be read as wording. */
export function withoutWord(line: string, word: string): string {
  if (!/^[a-z]+$/i.test(word)) return line;
  const quoted = new RegExp(`['"“‘]${word}['"”’]`, "i");
  if (quoted.test(line)) return line.replace(quoted, "§");
  // A short word is a word of English too, so unquoted it must be echoed exactly.
  const echo = new RegExp(`(?<![a-zA-Z'])${word}(?![a-zA-Z]|\\s*/)`, word.length > 5 ? "i" : "");
  return /^[yn]$/i.test(word) && YES_NO.test(line.toLowerCase()) ? line : line.replace(echo, "§");
}
