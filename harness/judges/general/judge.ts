import type { Judge } from "../../core/judge.js";
import { shortened } from "../../support/words.js";
import { assessCall } from "./assess-call.js";
import { assessDialogue, describeDialogue } from "./assess-dialogue.js";
import { type DialogueProfiles, profileDialogues } from "./dialogue-profile.js";
import { code } from "./evidence.js";
import { type GeneralInput, type GeneralOptions } from "./input.js";
import { play, type Transcript } from "./play.js";
import { wordingFindings, wordingNotes } from "./review.js";
import { sizeOf, smallerInputs } from "./smaller.js";
import { pythonCall } from "./values.js";

/** Compares a program with the assignment's model solution. */
export function generalJudge(
  options: GeneralOptions,
): Judge<GeneralInput, Transcript, undefined, DialogueProfiles> {
  return {
    play,
    study: (trials) => profileDialogues(trials, options),
    assess({ name, input, seen, expected: model }, { program, habits: profiles }) {
      if (!model) throw new Error(`The model solution has not been run on "${name}".`);
      if ("input" in input) {
        const finding = assessDialogue(model, seen, program.sources, { options, profiles });
        return finding ? [{ ...finding, input: describeDialogue(input) }] : [];
      }
      const finding = assessCall(input, { model, seen }, program.sources, options);
      const call = pythonCall(input);
      const reproduce = {
        line: `print(repr(${call}))`,
        where: `Paste this at the end of ${code(program.main)}, and run it:`,
      };
      return finding ? [{ ...finding, input: shortened(call, 500), reproduce }] : [];
    },
    review: (trials, { habits: profiles }) => ({
      findings: wordingFindings(trials, { options, profiles }),
      notes: wordingNotes(trials, { options, profiles }),
    }),
    smaller: ({ input }) => smallerInputs(input),
    size: sizeOf,
  };
}
