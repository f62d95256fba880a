import type { PythonStyleRules } from "../../languages/python/style-rules.js";

/** A crossword case, once it is loaded. */
export type CrosswordInput = { words: string[] };

export type CrosswordOptions = {
  /** Whether a program may take the words in another order than the list's. */
  allowReordering: boolean;
  style: PythonStyleRules;
};

export const DRIVER_FOLDER = "harness/judges/crossword/driver";
