import type { Finding } from "../../core/finding.js";
import type { TextFile } from "../../core/program.js";
import type { Json } from "../../support/json.js";
import { shortened } from "../../support/words.js";
import { endingFinding } from "../ending.js";
import { abridged, code, diffOutput, firstDifference } from "./evidence.js";
import { hintFor } from "./hints.js";
import type { Call, GeneralOptions } from "./input.js";
import { linesOf, sameLines } from "./lines.js";
import { missingFunction } from "./missing-function.js";
import { printedIn, type Transcript } from "./play.js";
import { pythonCall, pythonValue, sameValue } from "./values.js";

/** Characters of a returned value that the evidence shows: about a screenful. */
const LONGEST_VALUE_SHOWN = 2000;

export function assessCall(
  input: Call,
  { model, seen }: { model: Transcript; seen: Transcript },
  sources: readonly TextFile[],
  options: GeneralOptions,
): Finding | undefined {
  const [expected, output] = [printedIn(model), printedIn(seen)];
  const ending =
    missingFunction(input.call, seen.ending, sources) ??
    endingFinding({ ending: seen.ending, output }, sources);
  if (ending) return ending;

  const call = code(pythonCall(input));
  const [wanted, returned] = [model.returned ?? null, seen.returned ?? null];
  if (!sameValue(wanted, returned, options)) {
    const [right, wrong] = [pythonValue(wanted), pythonValue(returned)];
    const lines = [
      { kind: "expected" as const, text: shortened(right, LONGEST_VALUE_SHOWN) },
      { kind: "actual" as const, text: shortened(wrong, LONGEST_VALUE_SHOWN) },
    ];
    return {
      code: "wrong-result",
      topic: input.call,
      message: `${call} returned ${code(wrong)}, but ${code(right)} was expected.`,
      hint: resultHint(wanted, returned, output !== "" && expected === ""),
      evidence: [{ kind: "diff", caption: "What it returned beside what was expected", lines }],
    };
  }

  // An argument is checked only if the model changes it. A student may empty a list that the model only reads.
  const [wantedAfter, after] = [model.argsAfter ?? [], seen.argsAfter ?? input.args];
  const index = wantedAfter.findIndex(
    (arg, i) => !sameValue(arg, input.args[i], options) && !sameValue(arg, after[i], options),
  );
  if (index >= 0) {
    const [right, wrong] = [wantedAfter, after].map((args) => code(pythonValue(args[index] ?? null)));
    return {
      code: "wrong-result",
      topic: `${input.call} in place`,
      message: `After ${call}, argument ${index + 1} was ${wrong}, but it should have become ${right}.`,
      hint: "This function must change the list or dictionary that it is given. `items[0] = 1` changes the caller's list, but `items = [1]` only makes a new one.",
    };
  }

  const [wantedLines, lines] = [linesOf(expected, options), linesOf(output, options)];
  if (sameLines(wantedLines, lines, options)) return undefined;
  const diff = abridged(diffOutput(expected, output, options));
  return {
    code: "wrong-output",
    topic: input.call,
    message: `${call} ${firstDifference(wantedLines, lines, options)}.`,
    hint:
      wantedLines.length === 0
        ? "This function should print nothing. Take out any `print` that you added for testing."
        : hintFor(wantedLines, lines, options),
    evidence: [{ kind: "diff", caption: "What it printed beside what was expected", lines: diff }],
  };
}

function resultHint(wanted: Json, returned: Json, printedInstead: boolean): string {
  if (returned === null && printedInstead)
    return "It prints its answer. Use `return` to hand the answer back.";
  if (returned === null) return "Does every path through the function reach a `return`?";
  if (typeof returned === "string" && typeof wanted !== "string")
    return "It returns text. Return the value itself.";
  return "Work this call through by hand, and find the first step where your function does something else.";
}
