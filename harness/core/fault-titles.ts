import type { Finding } from "./finding.js";
import { faultKey } from "./judgement.js";

/**
 * Titles by finding code, or by `code/topic` where a topic deserves its own. In a key that ends with `/*`, the
 * star stands for any topic, and the title's own star is replaced by it.
 */
export type FaultTitles = Record<string, string>;

/** For the findings that the grader makes itself, whatever the judge. */
const COMMON_TITLES: FaultTitles = {
  "no-program": "No program was found",
  "does-not-build": "The program does not build",
  crash: "The program crashes",
  timeout: "The program does not finish",
  "output-limit": "The program prints too much",
  "memory-limit": "The program runs out of memory",
  "memory-error": "The program uses memory wrongly",
  "memory-leak": "The program does not free its memory",
  "grader-error": "The grader could not judge this",
  "set-up-error": "The assignment lacks a file",
  "set-up-error/version": "This computer's version of the language is too old",
  interface: "The program is not called as the handout asks",
};

/** A code with no title serves as its own: `not-sorted` reads "Not sorted". */
export function faultTitle({ code, topic }: Pick<Finding, "code" | "topic">, own: FaultTitles): string {
  const find = (key: string): string | undefined =>
    [own, COMMON_TITLES].find((each) => Object.hasOwn(each, key))?.[key];
  const spaced = (text: string): string => text.replaceAll("-", " ");
  return (
    find(faultKey({ code, topic })) ??
    (topic ? find(`${code}/*`)?.replace("*", () => spaced(topic)) : undefined) ??
    find(code) ??
    spaced(code).replace(/^./, (letter) => letter.toUpperCase())
  );
}
