import type { Assignment } from "../core/assignment.js";
import { partOf, PROGRAM } from "../languages/parts.js";
import { digest } from "../support/digest.js";
import { fileName } from "../support/file-names.js";
import type { Attempt, HandIn } from "./hand-in.js";
import type { UnpackedFile } from "./unpack.js";

/** A part of the work, whole, from one attempt. */
export interface ChosenPart {
  id: string;
  name: string;
  attempt: Attempt;
  files: UnpackedFile[];
}

export interface Assembly {
  parts: ChosenPart[];
  files: UnpackedFile[];
}

export function filesOfPart(attempt: Attempt, id: string, assignment: Assignment): UnpackedFile[] {
  return attempt.holds.files.filter((file) => partOf(file.path, assignment)?.id === id);
}

/** Takes each part from the newest of `attempts` that has it. Source files are never mixed. */
export function assemble(attempts: readonly Attempt[], assignment: Assignment): Assembly {
  const parts = assignment.parts.flatMap(({ id, name }) => {
    const attempt = attempts.findLast((each) => filesOfPart(each, id, assignment).length > 0);
    return attempt ? [{ id, name, attempt, files: filesOfPart(attempt, id, assignment) }] : [];
  });
  // Files that belong to no part, such as a word list, come from the program's attempt, since it may read them.
  const home = parts.find((part) => part.id === PROGRAM)?.attempt ?? attempts.at(-1);
  const others = home?.holds.files.filter((file) => !partOf(file.path, assignment)) ?? [];
  const files = [...parts.flatMap((part) => part.files), ...others];
  return { parts, files: files.sort((a, b) => (a.path < b.path ? -1 : 1)) };
}

/**
 * Changes when a student hands in something different, and with nothing else: not with the due time, nor with
 * the attempt that staff pick. It starts with a word, so that no spreadsheet takes it for a number or a date.
 */
export function fingerprint({ attempts, assignment }: HandIn): string {
  const files = assemble(attempts, assignment).parts.flatMap((part) => part.files);
  return `work-${digest(files.map((file) => `${fileName(file.path)} ${file.digest}`).sort()).slice(0, 10)}`;
}
