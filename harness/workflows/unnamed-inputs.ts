// Finds the supplied files that only hidden cases use but none names, by running the model solution without them.
import type { Assignment, Case } from "../core/assignment.js";
import { findHiddenInputs, findUnnamedInputs } from "../runner/hidden-inputs.js";
import type { ModelRun } from "../runner/model.js";
import { openRunner, type SandboxMode } from "../runner/runner.js";
import { WarmTools } from "../runner/warm-tools.js";
import { digest } from "../support/digest.js";
import { errorMessage, InputError } from "../support/errors.js";
import { cachedForModel } from "./model-cache.js";

/** Each try builds the model solution once. This many tell about 100 files apart. */
const MAX_TRIES = 200;

interface Found {
  paths: string[];
  isComplete: boolean;
}

/** Adds those files to the assignment's hidden inputs. */
export async function withUnnamedInputs(
  assignment: Assignment,
  sandbox: SandboxMode | undefined,
): Promise<Assignment> {
  const unnamed = findUnnamedInputs(assignment);
  if (unnamed.length === 0) return assignment;
  let found: Found;
  try {
    found = await cachedForModel("inputs", assignment, () =>
      new InputSearch(assignment, sandbox).find(unnamed),
    );
  } catch (error) {
    // A model that cannot run here stops marking and exports too, and they say why.
    if (error instanceof InputError) return assignment;
    throw error;
  }
  const warning = `${assignment.id}: the grader could not tell which files of supplied/ only hidden cases use, so students may get some of those. Write each file's whole name in a case that uses it.`;
  return {
    ...assignment,
    hiddenInputs: [...findHiddenInputs(assignment), ...found.paths],
    warnings: [...(assignment.warnings ?? []), ...(found.isComplete ? [] : [warning])],
  };
}

class InputSearch {
  readonly #tools = new WarmTools();
  /** A digest of what the model does in each case when it has every file. */
  #usual = new Map<Case, string>();
  #triesLeft = MAX_TRIES;

  constructor(
    private readonly assignment: Assignment,
    private readonly sandbox: SandboxMode | undefined,
  ) {}

  async find(unnamed: readonly string[]): Promise<Found> {
    try {
      const { cases } = this.assignment;
      this.#usual = await this.#playWithout([], cases);
      // A case that differs from run to run shows nothing. If it is public, it keeps every file public.
      const unsteady = await this.#findChanged([], cases);
      const telling = cases.filter((each) => !each.hidden || !unsteady.includes(each));
      const paths = await this.#narrow(unnamed, telling);
      // A public case may need one of two files, and so miss neither alone.
      const publicCases = paths.length > 1 ? cases.filter(({ hidden }) => !hidden) : [];
      if ((await this.#findChanged(paths, publicCases)).length > 0) return { paths: [], isComplete: false };
      return { paths, isComplete: this.#triesLeft >= 0 && unsteady.length === 0 };
    } finally {
      await this.#tools.close();
    }
  }

  /** Halves the files until each is alone, and keeps those without which only hidden cases change. */
  async #narrow(paths: readonly string[], cases: readonly Case[]): Promise<string[]> {
    if (--this.#triesLeft < 0) return [];
    const changed = await this.#findChanged(paths, cases);
    if (!changed.some(({ hidden }) => hidden)) return [];
    if (paths.length === 1) return changed.every(({ hidden }) => hidden) ? [...paths] : [];
    const half = Math.ceil(paths.length / 2);
    const first = await this.#narrow(paths.slice(0, half), changed);
    return [...first, ...(await this.#narrow(paths.slice(half), changed))];
  }

  async #findChanged(absent: readonly string[], cases: readonly Case[]): Promise<Case[]> {
    const played = await this.#playWithout(absent, cases);
    return cases.filter((each) => played.get(each) !== this.#usual.get(each));
  }

  async #playWithout(absent: readonly string[], cases: readonly Case[]): Promise<Map<Case, string>> {
    const { resources } = this.assignment;
    const supplied = resources.supplied.filter((path) => !absent.includes(path));
    const lacking = { ...this.assignment, resources: { ...resources, supplied }, hiddenInputs: [] };
    const runner = await openRunner({ sandbox: this.sandbox, isTrusted: true, tools: this.#tools });
    try {
      const played = new Map<Case, string>();
      for (const each of cases) {
        // The model's own folder may have copies of the files.
        played.set(each, await runner.onModel(lacking, each.input, absent).then(digestRun, digestError));
      }
      return played;
    } finally {
      await runner.close();
    }
  }
}

function digestRun({ seen, failure }: ModelRun): string {
  return digest(seen, failure);
}

/** An instructor's judge may throw when the model has crashed. */
function digestError(error: unknown): string {
  if (error instanceof InputError) throw error;
  return digest(errorMessage(error));
}
