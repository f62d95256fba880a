import type { Finding } from "../../core/finding.js";
import { assessDialogue } from "./assess-dialogue.js";
import { topicOf } from "./assess-value.js";
import type { CaseContext } from "./context.js";
import { withoutDecoration } from "./decoration.js";
import { codeOf } from "./describe.js";
import { abridged, code, diffOutput, firstDifference } from "./evidence.js";
import { hintFor } from "./hints.js";
import { type GeneralInput, hasValue, typedLines } from "./input.js";
import { linesOf, sameLines } from "./lines.js";
import { printedIn, type Transcript } from "./play.js";

/** The topic of a function that prints where its model does not. */
export const EXTRA_PRINTING = "extra printing";

/** A difference in output either fails the case, or costs the `format` deduction once. */
export interface OutputVerdict {
  failure?: Finding;
  format?: Finding;
}

export function assessOutput(
  input: GeneralInput,
  model: Transcript,
  seen: Transcript,
  context: CaseContext,
): OutputVerdict {
  const { options, decoration } = context;
  const failure = compareOutput(input, model, seen, context);
  if (failure?.code !== "wrong-output") return { failure };
  const asFormat = (message: string, hint = failure.hint): OutputVerdict => ({
    format: { code: "format", message, hint, evidence: failure.evidence },
  });
  if (failure.topic === EXTRA_PRINTING) {
    const { extraPrinting = "fail" } = options;
    return extraPrinting === "fail"
      ? { failure }
      : extraPrinting === "format"
        ? asFormat(failure.message)
        : {};
  }
  if (options.prompts === "exact") return { failure };
  const [plainModel, plainSeen] = [withoutDecoration(model, decoration), withoutDecoration(seen, decoration)];
  if (printedIn(plainModel) === printedIn(model) && printedIn(plainSeen) === printedIn(seen))
    return { failure };
  const rest = compareOutput(input, plainModel, plainSeen, { ...context, profiles: context.plainProfiles() });
  if (rest) return { failure: rest };
  if (options.prompts === "ignore") return {};
  return asFormat(
    "Your program's answers are right, but the lines of symbols round them differ from the handout's.",
    "Copy those lines from the handout.",
  );
}

function compareOutput(
  input: GeneralInput,
  model: Transcript,
  seen: Transcript,
  context: CaseContext,
): Finding | undefined {
  const { options, notation, sources } = context;
  if (typedLines(input) || !hasValue(input)) return assessDialogue(model, seen, sources, context);
  const [expected, output] = [printedIn(model), printedIn(seen)];
  const [wanted, found] = [linesOf(expected, options), linesOf(output, options)];
  if (sameLines(wanted, found, options)) return undefined;
  return {
    code: "wrong-output",
    topic: wanted.length === 0 ? EXTRA_PRINTING : topicOf(input, notation),
    message: `${code(codeOf(input, notation).last)} ${firstDifference(wanted, found, options)}.`,
    hint:
      wanted.length === 0
        ? "This function should print nothing. Take out any `print` that you added for testing."
        : hintFor(wanted, found, options),
    evidence: [
      {
        kind: "diff",
        caption: "What it printed beside what was expected",
        lines: abridged(diffOutput(expected, output, options)),
      },
    ],
  };
}
