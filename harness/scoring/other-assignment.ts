import type { Assignment } from "../core/assignment.js";
import type { Score } from "../core/result.js";
import { isMainFile } from "../languages/parts.js";

/** Work for another assignment fails every case, just as very poor work does. */
export function otherAssignmentDoubts(
  { cases, findings }: Score,
  files: readonly { path: string }[],
  assignment: Assignment,
): string[] {
  if (files.some(({ path }) => isMainFile(path, assignment))) return [];
  if (cases.some(({ passed }) => passed) || findings.some(({ code }) => code === "no-program")) return [];
  return [
    `No file is named after \`${assignment.main}\`, and no case passes. Is this work for another assignment?`,
  ];
}
