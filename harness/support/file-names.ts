import type { Language } from "../run/program.js";

// Windows editors add `.txt` unseen, and the program is marked all the same.
const SOURCE: Record<Language, RegExp> = { python: /\.py[3w]?(\.txt)?$/i, java: /\.java(\.txt)?$/i };

/** The last segment of a `/`-separated path. */
export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function isSource(path: string, language?: Language): boolean {
  return language ? SOURCE[language].test(path) : SOURCE.python.test(path) || SOURCE.java.test(path);
}
