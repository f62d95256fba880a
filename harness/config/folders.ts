import { readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { builtInKind } from "../judges/registry.js";
import { codeOf, InputError, type Problem } from "../support/errors.js";
import { packagePath } from "../support/package.js";

const YAML = /\.ya?ml$/i;
const ASSIGNMENT = /^assignment\.ya?ml$/i;

export const BUNDLED_CASES = packagePath("cases");

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() === true;
}

export function statOf(path: string): ReturnType<typeof statSync> {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** In code-point order, which is the same on every machine. Hidden files and editors' litter are left out. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => !/^(\.|~\$|node_modules$|__pycache__$|__MACOSX$)/.test(name))
      .sort();
  } catch (error) {
    const message = `This folder cannot be read (${codeOf(error)}). Check its permissions.`;
    throw new InputError({ file: folder, message });
  }
}

/** Every file below a folder, but for those in `skipped` folders. A link never leads round in a circle. */
export function filesUnder(
  folder: string,
  skipped: readonly string[] = [],
  seen = new Set<string>(),
): string[] {
  const real = realpathSync(folder);
  if (seen.has(real) || skipped.includes(resolve(folder))) return [];
  seen.add(real);
  return namesIn(folder).flatMap((name) => {
    const path = join(folder, name);
    return isFolder(path) ? filesUnder(path, skipped, seen) : [path];
  });
}

export function assignmentFilesIn(folder: string): string[] {
  return namesIn(folder)
    .filter((name) => ASSIGNMENT.test(name))
    .map((name) => join(folder, name));
}

export function caseFilesIn(folder: string, model: string | undefined, problems: Problem[]): string[] {
  const own = assignmentFilesIn(folder);
  const files = filesUnder(folder, [resolve(folder, "verify"), model ?? resolve(folder, "model")]);
  for (const file of files.filter((path) => /\.ya?ml\.txt$/i.test(path))) {
    problems.push({ file, message: "This file would be passed over. Take `.txt` off its name." });
  }
  return files.filter((path) => YAML.test(path) && !own.includes(path));
}

/** An assignment's id is its folder's name. `Crossword` is `crossword`. */
export function idOf(folder: string): string {
  const name = basename(resolve(folder));
  return builtInKind(name.toLowerCase()) ? name.toLowerCase() : name;
}

/** The assignments in a folder of them, or the folder itself if it is one. */
export function assignmentFolders(root: string, problems: Problem[]): string[] {
  if (!isFolder(root)) {
    const fault = statOf(root) ? "This is a file, not a folder" : "There is no such folder";
    throw new InputError({
      file: root,
      message: `${fault}. Give \`--cases\` the folder that holds the cases.`,
    });
  }
  const isNamed = (folder: string): boolean =>
    assignmentFilesIn(folder).length > 0 || builtInKind(idOf(folder)) !== undefined;
  if (assignmentFilesIn(root).length > 0) return [root];
  const paths = namesIn(root).map((name) => join(root, name));
  const folders = paths.filter(isFolder);
  const loose = paths.filter((path) => YAML.test(path) && !folders.includes(path));
  const hasModel = paths.some((path) => /^model(\.py)?$/.test(basename(path)));
  if (!folders.some(isNamed) && (isNamed(root) || hasModel)) return [root];
  for (const file of loose) {
    const remedy = "Move it into one, such as `crossword/`, or put an assignment.yaml beside it.";
    problems.push({ file, line: 1, message: `This file is in no assignment's folder. ${remedy}` });
  }
  return folders.filter((folder) => isNamed(folder) || filesUnder(folder).some((path) => YAML.test(path)));
}
