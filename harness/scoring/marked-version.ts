// Which files a mark is for: those of the chosen attempt, and then their repaired copy.
import type { Assignment } from "../core/assignment.js";
import type { Edit, Repair } from "../core/decision.js";
import type { JudgedWork } from "../core/judged-work.js";
import type { Judgement } from "../core/judgement.js";
import type { StaffMarks } from "../core/staff-marks.js";
import type { ListedFile } from "../core/submission.js";
import { fingerprintOf } from "../intake/attempts.js";
import { isProgramFile } from "../languages/parts.js";
import { digest } from "../support/digest.js";

/** Stands for these files, after these edits. */
export function versionOf(files: readonly ListedFile[], edits: readonly Edit[] = []): string {
  return digest(
    files.map((file) => [file.path, file.digest]),
    edits.map(({ file, line, before, after }) => [file, line, before, after]),
  );
}

export function judgementOf(work: JudgedWork, version: string): Judgement | undefined {
  return version === work.version ? work.judgement : work.others[version];
}

/** What a repair is made for: the program, so that it outlives a new report. With no program, all the files. */
export function programFingerprint(files: readonly ListedFile[], assignment: Assignment): string {
  const program = files.filter(({ path }) => isProgramFile(path, assignment));
  return fingerprintOf(program.length > 0 ? program : files);
}

/** The accepted repair, unless it was made for another program. */
export function repairOf(
  { page }: StaffMarks,
  files: readonly ListedFile[],
  assignment: Assignment,
): Repair | undefined {
  if (!page?.repair) return undefined;
  const { work, ...repair } = page.repair;
  return work === programFingerprint(files, assignment) ? repair : undefined;
}
