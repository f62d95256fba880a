import type { Assignment } from "../core/assignment.js";
import { isMainFile, isProgramFile, partOf } from "../languages/parts.js";

export interface Likely {
  assignments: Assignment[];
  /** The strongest sign that the files give. */
  sign: "main" | "program" | "part" | "none";
}

/** The assignments that files are most likely for. There are several if they hold several, or fit several. */
export function likelyAssignments(paths: readonly string[], assignments: readonly Assignment[]): Likely {
  const tests = [
    ["main", isMainFile],
    ["program", isProgramFile],
    ["part", (path: string, assignment: Assignment) => partOf(path, assignment) !== undefined],
  ] as const;
  for (const [sign, test] of tests) {
    const found = assignments.filter((assignment) => paths.some((path) => test(path, assignment)));
    if (found.length > 0) return { assignments: found, sign };
  }
  return { assignments: [], sign: "none" };
}

/** The files of a folder that holds several assignments, less those that are only for the others. */
export function filesFor<File extends { path: string }>(
  files: File[],
  assignment: Assignment,
  all: Assignment[],
): File[] {
  const others = all.filter((other) => other !== assignment);
  const inFolderOf = (path: string, { id }: Assignment): boolean => path.startsWith(`${id}/`);
  return files.filter(({ path }) => {
    if (inFolderOf(path, assignment) || isMainFile(path, assignment)) return true;
    if (others.some((other) => inFolderOf(path, other) || isMainFile(path, other))) return false;
    return partOf(path, assignment) !== undefined || !others.some((other) => partOf(path, other));
  });
}
