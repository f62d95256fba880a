import type { Part, Assignment } from "../core/assignment.js";
import { fileName, usualName } from "../support/file-names.js";

export const PROGRAM = "program";

const patterns = new WeakMap<Part, RegExp>();

function matches(part: Part, name: string): boolean {
  let pattern = patterns.get(part);
  if (!pattern) {
    const globs = [...part.match, ...part.expected].map((glob) => glob.replace(/[^\w*]/g, "\\$&"));
    pattern = new RegExp(`^(${globs.join("|").replaceAll("*", ".*")})$`, "is");
    patterns.set(part, pattern);
  }
  return pattern.test(name);
}

/** The part that a file belongs to. Source code is the program, whatever else its name suggests. */
export function partOf(path: string, { parts }: Assignment): Part | undefined {
  const name = fileName(path);
  const matching = /\.(class|pyc)$/i.test(name)
    ? []
    : parts.filter((part) => matches(part, name) || matches(part, usualName(name)));
  return matching.find((part) => part.id === PROGRAM) ?? matching[0];
}

export function isProgramFile(path: string, assignment: Assignment): boolean {
  return partOf(path, assignment)?.id === PROGRAM;
}

/** Whether a file has the name that the handout gives the main program. */
export function isMainFile(path: string, assignment: Assignment): boolean {
  const main =
    assignment.language === "java" ? `${assignment.main.split(".").at(-1)}.java` : fileName(assignment.main);
  return usualName(path).toLowerCase() === main.toLowerCase();
}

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
