import { buildCrossword, printCrossword } from "../../../reference/crossword/builder.js";

export function previewCrossword(words: string[]): string {
  return `>>> crossword(${JSON.stringify(words).replaceAll(",", ", ")})\n${printCrossword(buildCrossword(words))}`;
}
