import { sourceEvidence } from "../../core/evidence.js";
import type { Finding } from "../../core/finding.js";
import type { TextFile } from "../../core/program.js";
import { listed } from "../../support/words.js";
import { typedLines } from "./call.js";
import { ENTRY, type Setup } from "./way-in.js";

/** One finding for all the ways in which the program departs from "crossword(L) makes and prints the puzzle". */
export function interfaceFinding(
  { way, hasOtherSignature, probes }: Setup,
  [main]: readonly TextFile[],
): Finding | undefined {
  if (probes.length === 0 || !main) return undefined;
  const { kind, entry, place } = way;
  const [where = "", ...name] = place.split(" ");
  const gridPlaces: Record<string, string> = {
    returned: "it hands the grid back instead of printing it",
    argument: "it fills in a grid that it is given, and does not print it",
    after: "the grid is printed by the code that calls the function, not by the function itself",
    file: `the grid is written to \`${name.join(" ")}\` and not printed`,
    global: `the grid is left in \`${name.join(" ")}\` and not printed`,
  };
  const departures = [
    entry === "" && `there is no function \`${ENTRY}\``,
    entry !== "" && entry !== ENTRY && `the function is called \`${entry}\``,
    hasOtherSignature && `\`${ENTRY}\` does not take just the list`,
    kind === "shared-list" && "it also reads the list from a global variable",
    kind === "typed" && "the words have to be typed in",
    gridPlaces[where],
  ].filter((departure) => typeof departure === "string");
  if (departures.length === 0) return undefined;
  const line =
    main.text
      .split("\n")
      .findIndex((text) => text.trimStart().startsWith(`def ${entry.split(".").at(-1)}(`)) + 1;
  return {
    code: "interface",
    message: `The handout asks for a function \`${ENTRY}(L)\` that makes and prints the puzzle, but ${listed(departures)}.`,
    hint: "Your grids were found and judged in full. This is deducted once.",
    evidence: [
      sourceEvidence(main, line || 1, line ? "The function that was called" : "The top of your file"),
    ],
  };
}

export function listText(words: readonly string[]): string {
  return `[${words.map((word) => `'${word}'`).join(", ")}]`;
}

/** A line that tries a list on the student's own program. It names only what the file has. */
export function reproduction(
  { way, takesListAlone, probes }: Setup,
  words: readonly string[],
  main: string,
): Finding["reproduce"] {
  const line = listText(words);
  if (way.kind === "typed")
    return { line: typedLines(way, words).join("\n"), where: `Run ${main}, and type this at its prompts:` };
  if (way.kind === "literals") return { line, where: `in ${main}, in place of your list of words` };
  // A way that gave no grid may name a function that the file lacks.
  if (probes.length === 0 && way.kind !== "direct" && way.kind !== "bare") return undefined;
  return takesListAlone && way.place === "printed"
    ? { line: `${way.entry}(${line})`, where: `in ${main}, in place of any tests of your own` }
    : { line, where: `in ${main}, as the list that you give to ${way.entry}` };
}
