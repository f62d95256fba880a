import type { Suite } from "../../suite/suite.js";
import { shortened } from "../../support/words.js";
import type { Finding } from "../finding.js";
import type { Judge, JudgedTrial } from "../judge.js";
import { assessCall } from "./assess-call.js";
import { assessDialogue, describeDialogue } from "./assess-dialogue.js";
import { compareDialogue } from "./dialogue.js";
import { code, dialogueEvidence } from "./evidence.js";
import { type Habits, studyHabits } from "./habits.js";
import type { TranscriptInput, TranscriptOptions } from "./input.js";
import { play, type Seen } from "./play.js";
import type { Rules } from "./prompts.js";
import { sizeOf, smallerInputs } from "./smaller.js";
import { pythonCall } from "./values.js";

/** Compares a program with the assignment's model solution. */
export function transcriptJudge(
  options: TranscriptOptions,
  suite: Pick<Suite, "main" | "parts">,
): Judge<TranscriptInput, Seen, undefined, Habits> {
  return {
    play,
    study: (trials) => studyHabits(trials, options),
    assess({ name, input, seen, expected: model }, { program, habits }) {
      if (!model) throw new Error(`The model solution has not been run on "${name}".`);
      if ("input" in input) {
        const finding = assessDialogue(model, seen, program.sources, { options, habits });
        return finding ? [{ ...finding, input: describeDialogue(input) }] : [];
      }
      const finding = assessCall(input, { model, seen }, program.sources, options);
      const call = pythonCall(input);
      const reproduce = { line: `print(repr(${call}))`, where: `at the end of ${program.main}` };
      return finding ? [{ ...finding, input: shortened(call, 500), reproduce }] : [];
    },
    review: (trials, { program, habits }) => ({
      findings: [...wordingFindings(trials, { options, habits }), ...nameFindings(program.main, suite)],
    }),
    smaller: ({ input }) => smallerInputs(input),
    size: sizeOf,
  };
}

/** Wording is charged once, however many cases show it, and is never shown from a hidden case. */
function wordingFindings(trials: readonly JudgedTrial<TranscriptInput, Seen>[], rules: Rules): Finding[] {
  if (rules.options.prompts === "ignore") return [];
  const passed = trials.filter(({ findings }) => findings.length === 0);
  for (const { input, hidden, seen, expected } of passed.toSorted(
    (a, b) => Number(a.hidden) - Number(b.hidden),
  )) {
    if (!("input" in input) || !expected) continue;
    const comparison = compareDialogue(expected, seen, rules);
    const index = comparison.verdicts.indexOf("reworded");
    const hint = "Copy the wording and the order from the handout.";
    if (index >= 0) {
      const shown = {
        input: describeDialogue(input),
        evidence: [dialogueEvidence(comparison, index, rules.options)],
      };
      const message =
        "Your program's answers are right, but it does not ask for input in the way that was expected.";
      return [{ code: "format", message, hint, ...(!hidden && shown) }];
    }
    if (seen.pause !== undefined && expected.pause === undefined) {
      const message = `Your program waits for a key before it ends${hidden ? "" : `: ${code(seen.pause.trim())}`}.`;
      return [{ code: "format", message, hint: "Take out that last read." }];
    }
  }
  return [];
}

function nameFindings(main: string, suite: Pick<Suite, "main" | "parts">): Finding[] {
  const isNameFixed = suite.parts.some(({ id, expected }) => id === "program" && expected.length > 0);
  const bare = (name: string): string => name.split(suite.main.endsWith(".py") ? "/" : ".").at(-1)!;
  if (!isNameFixed || bare(main) === bare(suite.main)) return [];
  const message = `The program is called ${code(bare(main))}, not ${code(bare(suite.main))}.`;
  return [{ code: "interface", message, hint: "Use the name that the handout gives." }];
}
