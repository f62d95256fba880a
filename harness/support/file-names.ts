import type { Language } from "../core/program.js";

// Windows editors add `.txt` unseen, and the program is marked all the same.
const SOURCE: Record<Language, RegExp> = { python: /\.py[3w]?(\.txt)?$/i, java: /\.java(\.txt)?$/i };

/** The last segment of a `/`-separated path. */
export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function isSource(path: string, language?: Language): boolean {
  return language ? SOURCE[language].test(path) : SOURCE.python.test(path) || SOURCE.java.test(path);
}

/** A source file's name with its language's usual ending: `a2.pyw` and `a2.py.txt` are both `a2.py`. */
export function usualName(path: string): string {
  const name = fileName(path);
  return isSource(name) ? name.replace(/\.txt$/i, "").replace(/(?<=\.py)[3w]$/i, "") : name;
}
