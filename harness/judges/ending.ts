import { placeEvidence, textEvidence } from "../core/evidence.js";
import type { Evidence, Finding } from "../core/finding.js";
import type { Ending, Place, Run, TextFile } from "../core/program.js";
import { asCode } from "../support/words.js";

const CRASH_HINTS: [RegExp, string][] = [
  [/IndexError|OutOfBounds/, "Check each index against the edges before you use it."],
  [/RecursionError|StackOverflow/, "Does every recursive call come closer to a base case?"],
  [/NameError|UnboundLocalError/, "Is that name spelt right, and given a value before this line runs?"],
  [/NullPointer|NoneType/, "Something has no value yet. Where should it have been set, or returned?"],
  [
    /InputMismatch|NumberFormat/,
    "A number was expected. Check the input first, and mind that `nextInt()` leaves the end of its line for the next `nextLine()`.",
  ],
  [
    /NoSuchElement|EOFError|Scanner closed|Stream closed/,
    "Closing a Scanner closes the keyboard too. Was there input left to read?",
  ],
];

const LIMIT_HINTS = {
  timeout: "Look for a loop whose condition never changes.",
  "output-limit": "Look for a print inside a loop that never ends.",
  "memory-limit":
    "Look for something that grows without end, such as a list, a string or a number of processes.",
};

const MOST_FRAMES = 8;

export function endedWell({ kind }: Ending): boolean {
  return kind === "finished" || kind === "stopped";
}

/** The finding for a run that crashed or met a limit; nothing for one that ended well. */
export function endingFinding(
  { ending, output }: Pick<Run, "ending" | "output">,
  sources: readonly TextFile[],
): Finding | undefined {
  const { kind, detail = "", trace = [] } = ending;
  const place = trace.at(-1);
  const at = place ? ` at line ${place.line} of ${place.file}` : "";
  if (kind === "finished" || kind === "stopped") return undefined;
  if (kind !== "crash") {
    const printed = output.trim() === "" ? [] : [textEvidence("What it printed", output, 12)];
    return {
      code: kind,
      message: `The program was stopped${at}: ${detail}.`,
      hint: LIMIT_HINTS[kind],
      evidence: [...placeEvidence(sources, place, "Where it was stopped"), ...printed],
    };
  }
  // A package that the student has and this machine lacks is no fault of theirs.
  const lacksModule = /^(ModuleNotFoundError|ImportError)/.test(detail);
  return {
    code: "crash",
    topic: /^\w+(Error|Exception)\b/.exec(detail)?.[0] ?? "other",
    message: `The program stopped${at} with ${asCode(detail, 200)}.`,
    hint: lacksModule
      ? "That module is not installed on the marking machine, so a person will look at this."
      : (CRASH_HINTS.find(([pattern]) => pattern.test(detail))?.[1] ??
        "Run it on this input and read the error."),
    evidence: [...placeEvidence(sources, place, "Where it stopped"), ...traceEvidence(trace)],
    ...(lacksModule && { unsure: true }),
  };
}

function traceEvidence(trace: readonly Place[]): Evidence[] {
  if (trace.length < 2) return [];
  const lines = trace.map(
    (place) => `${place.file}, line ${place.line}${place.function ? `, in ${place.function}` : ""}`,
  );
  return [textEvidence("The calls that led there, innermost last", lines.join("\n"), MOST_FRAMES)];
}
