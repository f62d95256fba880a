// Supplied files that only hidden cases use. They stay out of the student pack, and out of public cases' runs.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { listSources } from "../config/model.js";
import type { Assignment } from "../core/assignment.js";
import { keepPublicTests } from "../core/test-suite.js";
import { isSource } from "../languages/source-files.js";
import { sourceTextAt } from "../languages/source.js";
import type { Json } from "../support/json.js";
import { groupBy, unique } from "../support/lists.js";
import { resourcePaths, stagedResources } from "./staff-files.js";

const found = new WeakMap<Assignment, readonly string[]>();

/** The data files that a hidden case or test names, and that nothing public does: no case, test, file or model. */
export function findHiddenInputs(assignment: Assignment): readonly string[] {
  const paths =
    assignment.hiddenInputs ?? found.get(assignment) ?? search(assignment, "named by hidden cases");
  found.set(assignment, paths);
  return paths;
}

/** The data files that nothing names in full. A case may still build the name, as `maze3.txt` from the number 3. */
export function findUnnamedInputs(assignment: Assignment): string[] {
  const named = findHiddenInputs(assignment);
  return search(assignment, "all").filter((path) => !named.includes(path));
}

/** The data files that nothing public names. */
function search(assignment: Assignment, among: "named by hidden cases" | "all"): string[] {
  const { model, publicTests } = assignment;
  const supplied = new Map(resourcePaths(assignment, "supplied").map(({ path, file }) => [path, file]));
  const data = [...supplied.keys()].filter((path) => !isSource(path));
  if (data.length === 0) return [];

  const findNamed = createFileFinder(data);
  const tests = stagedResources(assignment, "tests").map(({ path, content }) => ({
    path,
    content: String(content),
  }));
  const hiddenTexts = [...caseTexts(assignment, true), ...tests.map(({ content }) => content)];
  const candidates = among === "all" ? data : findNamed(hiddenTexts.join("\n"));
  if (candidates.length === 0) return [];

  const publicCaseText = [
    ...caseTexts(assignment, false),
    ...keepPublicTests(tests, publicTests).map(({ content }) => content),
  ].join("\n");
  const hidden = new Set(candidates.filter((path) => !hasQuotedStem(publicCaseText, path)));
  const readSupplied = (path: string): string => readFileSync(supplied.get(path)!, "utf8");
  const publicTexts = [
    publicCaseText,
    ...(model === undefined ? [] : listSources(model).map(sourceTextAt)),
    ...[...supplied.keys()].filter((path) => !hidden.has(path)).map(readSupplied),
  ];
  // The list grows on the way: a file that turns out to be public may name others, as an index does.
  for (const text of publicTexts) {
    for (const path of findNamed(text)) {
      if (hidden.delete(path)) publicTexts.push(readSupplied(path));
    }
  }
  return data.filter((path) => hidden.has(path));
}

/** Each text in the hidden cases, or in the public ones, in quotes. A function's name is no file's. */
function caseTexts({ cases }: Assignment, hidden: boolean): string[] {
  const own = cases.filter((each) => each.hidden === hidden);
  return own.flatMap(({ input, inputFile }) =>
    textsIn({ ...input, call: null, inputFile: inputFile ?? null }),
  );
}

function textsIn(value: Json): string[] {
  if (typeof value === "string") return [`"${value}"`];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/** A case may give the name without its ending, for the program to add. */
function hasQuotedStem(text: string, path: string): boolean {
  const stem = posix.parse(path).name;
  return text.includes(`"${stem}"`) || text.includes(`'${stem}'`);
}

/**
 * Gives a function that finds which of the files a text names, with any number of their folders. The longest name
 * wins, so `open/in.txt` does not name `secret/in.txt`, but a bare `in.txt` names both.
 */
function createFileFinder(paths: readonly string[]): (text: string) => string[] {
  const spellings = paths.flatMap((path) =>
    path.split("/").map((_, start, parts) => ({ path, name: parts.slice(start).join("/") })),
  );
  const byName = groupBy(spellings, ({ name }) => name);
  const longestFirst = [...byName.keys()].sort((a, b) => b.length - a.length);
  const anyName = longestFirst.map((name) => name.replace(/\W/g, "\\$&")).join("|");
  // In a test's source, a name may follow the two characters `\n`.
  const pattern = new RegExp(`(?<=^|\\W|\\\\[nrt])(?:${anyName})(?!\\w)`, "g");
  return (text) => {
    const named = unique(text.match(pattern) ?? []).flatMap((name) => byName.get(name) ?? []);
    return unique(named.map(({ path }) => path));
  };
}
