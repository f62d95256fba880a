// Mutation testing of an assignment's cases, and a search for the cases that they lack.
import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import type { Assignment, Case } from "../../core/assignment.js";
import type { Submission } from "../../core/submission.js";
import { editedFiles } from "../../repair/edited-files.js";
import { type KnownProbe, probesOf } from "../../repair/probes.js";
import type { Runner } from "../../runner/runner.js";
import { Workbench } from "../../runner/workbench.js";
import { digest } from "../../support/digest.js";
import { InputError } from "../../support/errors.js";
import { groupBy, minBy, sum } from "../../support/lists.js";
import { plural } from "../../support/words.js";
import { counterexampleFor } from "./counterexample.js";
import { isFailure, surveyMutants, type Suspect } from "./suspects.js";

export interface SuggestOptions {
  /** The model solution, and any other right programs to make mutants of. */
  right: Submission[];
  students: Submission[];
  /** The most to make of each right program. */
  mutants: number;
  inputs: number;
  seed: string;
  onProgress?: (text: string) => void;
}

export interface Suggestion {
  like: Case;
  input: Case["input"];
  catches: Suspect[];
}

export interface Suggestions {
  /** How many mutants the cases catch as they are. */
  caught: number;
  /** The mutants that pass every case, and the students who do. */
  survivors: Suspect[];
  students: Suspect[];
  /** How many fresh inputs there were to search. */
  inputs: number;
  cases: Suggestion[];
}

export async function suggestCases(
  assignment: Assignment,
  runner: Runner,
  options: SuggestOptions,
): Promise<Suggestions> {
  const { right, onProgress } = options;
  const limit = pLimit(availableParallelism());
  const failuresOf = async (program: Submission): Promise<string[]> =>
    (await runner.judge(assignment, program)).cases
      .filter(({ findings }) => findings.length > 0)
      .map(({ name }) => name);
  for (const program of right) {
    const [failed] = await failuresOf(program);
    if (failed !== undefined)
      throw new InputError(
        `${program.name} fails the case "${failed}". Mutants are made only of right programs, so correct it or the case.`,
      );
  }
  const probes = await probesOf(runner, assignment, options.inputs, options.seed);
  const [cases, fresh] = [probes.filter(({ isFresh }) => !isFresh), probes.filter(({ isFresh }) => isFresh)];
  const surveys = await limit.map(right, (program) =>
    runner.withWorkbench(assignment, program, (workbench) =>
      surveyMutants(program, workbench, { assignment, cases, most: options.mutants, onProgress }),
    ),
  );
  const passing = await limit.map(options.students, async (program) =>
    (await failuresOf(program)).length === 0 ? [{ program, edits: [], edited: [] }] : [],
  );
  const [survivors, students] = [surveys.flatMap((survey) => survey.survivors), passing.flat()];

  /** Each program's suspects take turns on one workbench. */
  const forEach = async <Value>(
    suspects: readonly Suspect[],
    work: (suspect: Suspect, workbench: Workbench) => Promise<Value>,
  ): Promise<Map<Suspect, Value>> => {
    const found = new Map<Suspect, Value>();
    await limit.map(
      groupBy(suspects, ({ program }) => program),
      ([program, own]) =>
        runner.withWorkbench(assignment, program, async (workbench) => {
          for (const suspect of own) found.set(suspect, await work(suspect, workbench));
        }),
    );
    return found;
  };
  const suspects = [...students, ...survivors];
  onProgress?.(
    `Searching ${plural(fresh.length, "new input")} for faults in ${plural(suspects.length, "program")}`,
  );
  const examples = await forEach(suspects, (suspect, workbench) =>
    counterexampleFor(suspect, workbench, fresh),
  );
  const wrong = suspects.filter((suspect) => examples.get(suspect));
  const found = [
    ...groupBy(
      wrong.flatMap((suspect) => examples.get(suspect) ?? []),
      ({ input }) => JSON.stringify(input),
    ).values(),
  ].map(([probe]) => probe);
  return {
    caught: sum(surveys.map(({ caught }) => caught)),
    survivors,
    students,
    inputs: fresh.length,
    cases: fewestOf(await confirmed(found, wrong, { assignment, runner, right })),
  };
}

/**
 * The search judged each input by itself. Here it is judged beside the other cases, as it will be in a real run. A case
 * that a right program fails is dropped.
 */
async function confirmed(
  found: readonly KnownProbe[],
  suspects: readonly Suspect[],
  { assignment, runner, right }: { assignment: Assignment; runner: Runner; right: readonly Submission[] },
): Promise<Suggestion[]> {
  if (found.length === 0) return [];
  const suggestions = found.map(({ like, input }) => ({ like, input: input as Case["input"] }));
  const added = suggestions.map(({ like, input }) => ({ ...like, input, name: digest(input) }));
  const extended = { ...assignment, cases: [...assignment.cases, ...added] };
  const limit = pLimit(availableParallelism());
  const verdictsOf = async ({ program, edits }: Pick<Suspect, "program" | "edits">) => {
    const files = (await editedFiles(program.files, edits)) ?? program.files;
    return (await runner.judge(extended, { ...program, files })).cases.slice(assignment.cases.length);
  };
  const ofRight = await limit.map(right, (program) => verdictsOf({ program, edits: [] }));

  const ofWrong = await limit.map(suspects, verdictsOf);
  return suggestions.flatMap((suggestion, index) => {
    const catches = suspects.filter((_, at) => isFailure(ofWrong[at]?.[index] ?? { findings: [] }));
    return ofRight.every((verdicts) => verdicts[index]?.findings.length === 0)
      ? [{ ...suggestion, catches }]
      : [];
  });
}

/** Greedy set cover: the case that catches most of those left, and of equals the shortest. */
function fewestOf(suggestions: readonly Suggestion[]): Suggestion[] {
  const bySize = suggestions.toSorted(
    (a, b) => JSON.stringify(a.input).length - JSON.stringify(b.input).length,
  );
  const chosen: Suggestion[] = [];
  const gainOf = ({ catches }: Suggestion): number =>
    catches.filter((suspect) => !chosen.some((each) => each.catches.includes(suspect))).length;
  for (
    let best = minBy(bySize, (each) => -gainOf(each));
    best && gainOf(best) > 0;
    best = minBy(bySize, (each) => -gainOf(each))
  )
    chosen.push(best);
  return chosen;
}
