// A mark that rests on the grader's own guess, limit or omission is never final. These checks find such marks,
// whatever the judge.
import type { Case } from "../core/assignment.js";
import type { Finding, Note } from "../core/finding.js";
import { faultKey, type Judgement } from "../core/judgement.js";
import type { MachineError } from "../languages/crashes.js";
import { errorMessage } from "../support/errors.js";
import { groupBy } from "../support/lists.js";
import { asCode, listed, plural, shortened } from "../support/words.js";
import type { WorkContent } from "./read-work.js";
import { type Assessed, LIMIT_CODES } from "./shrink.js";

/** A fault whose first few cases repeat is taken to repeat in all. Each costs one more run. */
const RERUNS_PER_FAULT = 3;
const MAX_LEFT_OUT_FILES_NAMED = 5;

/** Plays a failed case again. Nothing if the program did just the same. */
export type Rerun = (failure: Assessed) => Promise<Finding[] | undefined>;

/** The first few cases of each fault that would cost points for certain. */
export function chooseReruns(assessed: readonly Assessed[]): Assessed[] {
  const failures = assessed.filter(
    ({ findings }) =>
      findings.length > 0 && findings.every(({ code, unsure }) => !unsure && !LIMIT_CODES.has(code)),
  );
  const byFault = groupBy(failures, ({ findings }) => findings.map(faultKey).join());
  return [...byFault.values()].flatMap((group) => group.slice(0, RERUNS_PER_FAULT));
}

/** Runs failed cases again. If a program then does something else, none of its failures is certain. */
export async function checkRepeatability(
  failures: readonly Assessed[],
  rerun: Rerun,
): Promise<Note | undefined> {
  const summary = (findings: readonly Finding[]): string => findings.map(({ message }) => message).join("\n");
  for (const failure of failures) {
    const again = await rerun(failure);
    if (!again || summary(again) === summary(failure.findings)) continue;
    const outcome = again.length === 0 ? "passed" : "failed in another way";
    const text = `The case “${failure.trial.name}” failed, and then ${outcome} when it was run again. The program may depend on the clock or on chance, so a person will check the mark.`;
    return { text, needsReview: true };
  }
  return undefined;
}

export function unconfirmedNote(error: unknown): Note {
  const text = `The grader could not confirm the failed cases with a second run (${shortened(errorMessage(error), 200)}), so a person will check the mark.`;
  return { text, needsReview: true };
}

export function limitNotes({ cases }: Judgement): Note[] {
  const isLostToLimit =
    cases.length > 0 && cases.every(({ findings }) => findings.some(({ code }) => LIMIT_CODES.has(code)));
  const text =
    "Every case was lost to a limit on time, memory or output, so the program's answers were never judged.";
  return isLostToLimit ? [{ text, needsReview: true }] : [];
}

export function machineNotes({ cases }: Judgement, errors: readonly MachineError[] = []): Note[] {
  const messages = cases.flatMap(({ findings }) => findings.map(({ message }) => message));
  return errors
    .filter(({ pattern }) => messages.some((message) => pattern.test(message)))
    .map(({ cause }) => ({ text: `${cause}, so a person will check the mark.`, needsReview: true }));
}

/** A file that was left out matters only if something then went wrong. */
export function leftOutNotes({ leftOut }: WorkContent, { examples, findings }: Judgement): Note[] {
  const needsReview = examples.length > 0 || findings.some(({ code }) => code !== "style");
  return [...groupBy(leftOut, ({ reason }) => reason)].map(([reason, files]) => {
    const names = files.slice(0, MAX_LEFT_OUT_FILES_NAMED).map(({ path }) => asCode(path, 80));
    const more = files.length > names.length ? [plural(files.length - names.length, "more file")] : [];
    return {
      text: `The program was run without ${listed([...names, ...more])}, because ${reason}.`,
      ...(needsReview && { needsReview }),
    };
  });
}

export function chanceWarning(id: string, { name }: Case): string {
  return `${id}: the model solution draws at random, for example in "${name}". A program that draws in another way cannot be compared with it, and goes to a person. Script the draws with \`draws\`.`;
}

export function disputeWarning(id: string, { name }: Case): string {
  return `${id}: in "${name}", the model solution gives another answer when its whole file is run first. Students who fail that case go to a person. Keep the model's own trials from running when it is imported.`;
}

export function disputeNote({ name }: Case): Note {
  const text = `The expected answer of the case “${name}” depends on how the model solution is run, so a person will check the mark.`;
  return { text, needsReview: true };
}
