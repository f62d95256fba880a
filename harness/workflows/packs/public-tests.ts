import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Assignment, Case } from "../../core/assignment.js";
import type { TestInput } from "../../core/test-suite.js";
import { kindOf } from "../../judges/registry.js";
import { languageCalled } from "../../languages/registry.js";
import { isSource } from "../../languages/source-files.js";
import { MAX_CHARACTERS, parseSource } from "../../languages/syntax/syntax.js";
import type { Runner } from "../../runner/runner.js";
import { resourcePaths, stagedResources } from "../../runner/staff-files.js";
import { writeAtomically } from "../../support/atomic-write.js";
import { InputError } from "../../support/errors.js";
import { fileName } from "../../support/file-names.js";
import { unique } from "../../support/lists.js";
import { discover, listingOf } from "../discover-tests.js";
import type { PackFiles } from "./assemble.js";
import { type PackedTest, type TestSource, withoutHiddenTests, wordsIn } from "./cut-tests.js";

function testsOf(assignment: Assignment): (PackedTest & { from: Case })[] {
  if (!kindOf(assignment).runsTestFiles) return [];
  return assignment.cases.flatMap((from) => {
    const { tests: path, test: id } = from.input as Partial<TestInput>;
    return path === undefined || id === undefined ? [] : [{ path, id, hidden: from.hidden, from }];
  });
}

/** The whole of `tests/`, if any case is a test. */
export function allTestFiles(assignment: Assignment): PackFiles {
  const files = testsOf(assignment).length > 0 ? stagedResources(assignment, "tests") : [];
  return new Map(files.map(({ path, content }) => [path, content]));
}

/** What the public tests need of `tests/`, by path from it. Throws InputError if the hidden ones cannot be cut out. */
export async function publicTestFiles(assignment: Assignment, runner: Runner): Promise<PackFiles> {
  const tests = testsOf(assignment);
  if (tests.every(({ hidden }) => hidden)) return new Map();
  const language = languageCalled(assignment.language);
  const syntax = await language.testSyntax();
  const files = allTestFiles(assignment);
  const sources: TestSource[] = [];
  for (const [path, text] of files) {
    if (typeof text !== "string" || !isSource(path, language)) continue;
    const root = text.length <= MAX_CHARACTERS ? await parseSource(text, language) : undefined;
    if (!root) throw new InputError(`tests/${path} is too long to search for hidden tests. Split it.`);
    const own = tests.filter((test) => test.path === path);
    const examples = syntax.examplesOnly?.(root, own);
    if (examples === undefined) sources.push({ path, text, root });
    else files.set(path, examples);
  }
  const inCode = tests.filter(({ path }) => sources.some((source) => source.path === path));
  for (const [path, text] of withoutHiddenTests(sources, inCode, syntax)) files.set(path, text);

  const hidesAny = tests.some(({ hidden }) => hidden);
  const isImplied = (path: string): boolean =>
    syntax.implicitFiles.includes(fileName(path)) || (!hidesAny && !isSource(path));
  const open = tests.filter(({ hidden }) => !hidden).map(({ path }) => path);
  const kept = neededBy([...open, ...[...files.keys()].filter(isImplied)], files);
  await checkOnModel(assignment, kept, runner);
  return kept;
}

/** The given files, and those that they name, directly or through others. */
function neededBy(start: readonly string[], files: PackFiles): PackFiles {
  const needed = new Set(start);
  for (const path of needed) {
    const text = Buffer.from(files.get(path) ?? "").toString();
    const words = wordsIn(text);
    for (const other of files.keys()) {
      const name = fileName(other);
      const isNamed = isSource(other)
        ? words.has(name.replace(/\.\w+$/, ""))
        : text.split(/["'/\\]/).includes(name);
      if (isNamed) needed.add(other);
    }
  }
  return new Map([...files].filter(([path]) => needed.has(path)));
}

/** The cut files must still pass on the model solution, and must make every public test and no hidden one. */
async function checkOnModel(assignment: Assignment, files: PackFiles, runner: Runner): Promise<void> {
  const tests = testsOf(assignment);
  const scratch = mkdtempSync(join(tmpdir(), "gridmark-pack-"));
  const folder = join(scratch, assignment.id);
  try {
    for (const [path, content] of files) writeAtomically(join(folder, "tests", path), content);
    for (const name of ["supplied", "lib"] as const) {
      for (const { path, file } of resourcePaths(assignment, name))
        writeAtomically(join(folder, name, path), readFileSync(file));
    }
    const resources = { ...assignment.resources, tests: [...files.keys()] };
    for (const path of unique(tests.map((test) => test.path))) {
      const own = tests.filter((test) => test.path === path);
      const open = own.find(({ hidden }) => !hidden);
      if (!open) continue;
      const listing = listingOf(open.from, path);
      const cut = { ...assignment, folder, resources, cases: [listing] };
      const found = await discover(cut, listing, path, runner).catch((error: unknown) => {
        throw error instanceof InputError ? cannotCut(path, error.problems[0]?.message) : error;
      });
      const stray = own.find(({ id, hidden }) => hidden === found.some((each) => each.id === id));
      if (stray) throw cannotCut(path, `"${stray.from.name}" is ${stray.hidden ? "still there" : "gone"}.`);
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function cannotCut(path: string, reason = ""): InputError {
  return new InputError(
    `The hidden tests cannot be cut out of tests/${path} for a student pack. Move them to a file of their own, and have public tests name their data files in full. In the cut file, ${reason}`,
  );
}
