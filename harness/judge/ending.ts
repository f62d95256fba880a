import type { Place, Run, TextFile } from "../run/program.js";
import { shortened } from "../support/words.js";
import { placeEvidence, textEvidence } from "./excerpt.js";
import type { Evidence, Finding } from "./finding.js";

const CRASH_HINTS: [RegExp, string][] = [
  [/IndexError|OutOfBounds/, "Check each index against the edges before you use it."],
  [/RecursionError|StackOverflow/, "Does every recursive call come closer to a base case?"],
  [/NameError|UnboundLocalError/, "Is that name spelt right, and given a value before this line runs?"],
  [/NullPointer|NoneType/, "Something has no value yet. Where should it have been set, or returned?"],
  [/InputMismatch|NumberFormat/, "Check that the input is a number before you read it as one."],
  [
    /NoSuchElement|EOFError|Scanner closed|Stream closed/,
    "Closing a Scanner closes the keyboard too. Was there input left to read?",
  ],
];

const MOST_FRAMES = 8;

/** The finding for a run that crashed or met a limit; nothing for one that ended well. */
export function endingFinding(
  { ending, output }: Pick<Run, "ending" | "output">,
  sources: readonly TextFile[],
): Finding | undefined {
  const { kind, detail = "", trace = [] } = ending;
  const place = trace.at(-1);
  const at = place ? ` at line ${place.line} of ${place.file}` : "";
  const printed = output.trim() === "" ? [] : [textEvidence("What it printed", output, 12)];
  const stopped = (): Evidence[] => [...placeEvidence(sources, place, "Where it was stopped"), ...printed];
  switch (kind) {
    case "finished":
    case "stopped":
      return undefined;
    case "crash": {
      // A package that the student has and this machine lacks is no fault of theirs.
      const lacksModule = /^(ModuleNotFoundError|ImportError)/.test(detail);
      return {
        code: "crash",
        topic: /^\w+(Error|Exception)\b/.exec(detail)?.[0] ?? "other",
        message: `The program stopped${at} with \`${shortened(detail.replaceAll("`", "'"), 200)}\`.`,
        hint: lacksModule
          ? "That module is not installed on the marking machine, so a person will look at this."
          : (CRASH_HINTS.find(([pattern]) => pattern.test(detail))?.[1] ??
            "Run it on this input and read the error."),
        evidence: [...placeEvidence(sources, place, "Where it stopped"), ...traceEvidence(trace)],
        ...(lacksModule && { unsure: true }),
      };
    }
    case "timeout":
      return {
        code: kind,
        message: `The program was stopped${at}: ${detail}.`,
        hint: "Look for a loop whose condition never changes.",
        evidence: stopped(),
      };
    case "output-limit":
      return {
        code: kind,
        message: `The program was stopped${at}: ${detail}.`,
        hint: "Look for a print inside a loop that never ends.",
        evidence: stopped(),
      };
    case "memory-limit":
      return {
        code: kind,
        message: `The program was stopped${at}: ${detail}.`,
        hint: "Look for a list or a string that grows without end.",
        evidence: stopped(),
      };
  }
}

function traceEvidence(trace: readonly Place[]): Evidence[] {
  if (trace.length < 2) return [];
  const lines = trace.map(
    (place) => `${place.file}, line ${place.line}${place.function ? `, in ${place.function}` : ""}`,
  );
  return [textEvidence("The calls that led there, innermost last", lines.join("\n"), MOST_FRAMES)];
}
