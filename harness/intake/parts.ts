import type { Part, Suite } from "../core/assignment.js";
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
export function partOf(path: string, { parts }: Suite): Part | undefined {
  const name = fileName(path);
  const matching = /\.(class|pyc)$/i.test(name)
    ? []
    : parts.filter((part) => matches(part, name) || matches(part, usualName(name)));
  return matching.find((part) => part.id === PROGRAM) ?? matching[0];
}

export function isProgramFile(path: string, suite: Suite): boolean {
  return partOf(path, suite)?.id === PROGRAM;
}

/** Whether a file has the name that the handout gives the main program. */
export function isMainFile(path: string, suite: Suite): boolean {
  const main = suite.language === "java" ? `${suite.main.split(".").at(-1)}.java` : fileName(suite.main);
  return usualName(path).toLowerCase() === main.toLowerCase();
}

export interface Likely {
  suites: Suite[];
  /** The strongest sign that the files give. */
  sign: "main" | "program" | "part" | "none";
}

/** The assignments that files are most likely for. There are several if they hold several, or fit several. */
export function likelySuites(paths: readonly string[], suites: readonly Suite[]): Likely {
  const tests = [
    ["main", isMainFile],
    ["program", isProgramFile],
    ["part", (path: string, suite: Suite) => partOf(path, suite) !== undefined],
  ] as const;
  for (const [sign, test] of tests) {
    const found = suites.filter((suite) => paths.some((path) => test(path, suite)));
    if (found.length > 0) return { suites: found, sign };
  }
  return { suites: [], sign: "none" };
}

/** The files of a folder that holds several assignments, less those that are only for the others. */
export function filesFor<File extends { path: string }>(files: File[], suite: Suite, all: Suite[]): File[] {
  const others = all.filter((other) => other !== suite);
  const inFolderOf = (path: string, { id }: Suite): boolean => path.startsWith(`${id}/`);
  return files.filter(({ path }) => {
    if (inFolderOf(path, suite) || isMainFile(path, suite)) return true;
    if (others.some((other) => inFolderOf(path, other) || isMainFile(path, other))) return false;
    return partOf(path, suite) !== undefined || !others.some((other) => partOf(path, other));
  });
}
