import { END_OF_INPUT } from "./evidence.js";
import type { GeneralInput } from "./input.js";
import type { Transcript } from "./play.js";
import { pythonCall, pythonValue } from "./values.js";

/** What the model solution did, as a terminal would show it. Typed lines are set in ‹ ›. */
export function previewTranscript(input: GeneralInput, { turns, returned, argsAfter }: Transcript): string {
  const shown = turns.map(({ printed, typed }) =>
    typed === undefined ? printed : `${printed}‹${typed ?? END_OF_INPUT}›\n`,
  );
  const screen = shown.join("").replace(/(?<=[^\n])$/, "\n");
  if ("call" in input) {
    const changed = argsAfter ? `(the arguments are now ${argsAfter.map(pythonValue).join(", ")})\n` : "";
    return `>>> ${pythonCall(input)}\n${screen}${pythonValue(returned ?? null)}\n${changed}`;
  }
  const unread = input.input.slice(turns.filter(({ typed }) => typeof typed === "string").length);
  return unread.length === 0
    ? screen || "(nothing is printed)\n"
    : `${screen}(never read: ${unread.join(" ⏎ ")})\n`;
}
