import type { Case } from "../core/assignment.js";
import type { Finding } from "../core/finding.js";
import type { Judgement } from "../core/judgement.js";
import type { BuildFacts } from "../sandbox/toolchain.js";
import { digest } from "../support/digest.js";
import { InputError } from "../support/errors.js";
import { graderError } from "./build-findings.js";
import { chanceWarning, missingData, missingDataWarning, unrepeatable } from "./doubts.js";
import { type Job, orPending, withReviews } from "./job.js";
import type { ModelRun } from "./model.js";
import { type Assessed, leadingExamples } from "./shrink.js";
import type { AnyTrial } from "./worker/protocol.js";

/** Plays and assesses every case, and finds the smallest example of each fault. */
export async function judgeCases(
  job: Job,
  facts: BuildFacts,
  setup: unknown,
  modelRuns: ReadonlyMap<Case, ModelRun>,
): Promise<Judgement> {
  const { assignment, judge, program, model } = job;
  const play = (input: unknown, expected: unknown, attempt = 1): Promise<unknown> =>
    program.step(facts, { name: { play: input }, variant: [expected, attempt] }, (each) =>
      judge.play(input, each, setup, expected),
    );
  const errors = new Map<string, Finding>();
  const leaveToStaff = (name: string, error: unknown): [] => {
    if (error instanceof InputError) throw error;
    errors.set(name, { ...graderError(error), case: name });
    return [];
  };

  const trials: AnyTrial[] = [];
  for (const each of assignment.cases) {
    const { name, hidden, input } = each;
    const expected = modelRuns.has(each) ? modelRuns.get(each)?.seen : each.expected;
    await play(input, expected).then(
      (seen) => trials.push({ name, hidden, input, expected, seen }),
      (error: unknown) => leaveToStaff(name, error),
    );
  }

  await judge.study(trials, program.info(facts), setup);
  const assessments = trials.map((trial, number) =>
    judge.assess(number).then(
      (findings): Assessed[] => [{ number, trial, findings }],
      (error: unknown) => leaveToStaff(trial.name, error),
    ),
  );
  const all = (await Promise.all(assessments)).flat();
  const lacking = await casesLackingData(job, all, modelRuns);
  for (const each of lacking.cases) errors.set(each.name, missingData(lacking.files, each));
  const assessed = all.filter(({ trial }) => !errors.has(trial.name));

  let trialCount = trials.length;
  const stoppedEarlier = judge.stop;
  const variation = await unrepeatable(assessed, async ({ trial }) => {
    const seen = await play(trial.input, trial.expected, 2);
    return digest(seen) === digest(trial.seen) ? undefined : judge.assess(trialCount++, { ...trial, seen });
  }).catch(() => undefined);
  const byChance = [...modelRuns].find(([, run]) => run.usedChance)?.[0];
  const shrinking = await leadingExamples(judge, assessed, async (from, input) => {
    const modelRun = await model?.onInput(input, judge);
    if (from.expected !== undefined && !modelRun) return undefined;
    const trial = { ...from, input, expected: modelRun?.seen, seen: await play(input, modelRun?.seen) };
    const number = trialCount++;
    return { number, trial, findings: await judge.assess(number, trial) };
  });

  const findingsOf = new Map(assessed.map(({ trial, findings }) => [trial.name, findings]));
  for (const [name, finding] of errors) findingsOf.set(name, [finding]);
  const judgement: Judgement = {
    cases: assignment.cases.map(({ name }) => ({ name, findings: findingsOf.get(name) ?? [] })),
    examples: [...shrinking.examples, ...assignment.cases.flatMap(({ name }) => errors.get(name) ?? [])],
    findings: judge.stop && !stoppedEarlier ? [graderError(judge.stop)] : [],
    diagnoses: [],
    notes: [...(variation ? [variation] : []), ...shrinking.notes],
    warnings: [
      ...(byChance ? [chanceWarning(assignment.id, byChance)] : []),
      ...(lacking.cases.length > 0 ? [missingDataWarning(assignment.id, lacking.files)] : []),
    ],
  };
  return withReviews(judgement, await orPending(judge.review()));
}

/** The failed cases in which the model reads a file of its own that neither the student nor `supplied/` has. */
async function casesLackingData(
  { assignment, judge, work, model }: Job,
  assessed: readonly Assessed[],
  modelRuns: ReadonlyMap<Case, ModelRun>,
): Promise<{ cases: Case[]; files: string[] }> {
  const available = [...work.paths, ...assignment.resources.supplied];
  const files =
    model?.dataFiles.filter((file) => !available.some((path) => `/${path}`.endsWith(`/${file}`))) ?? [];
  const failed = new Set(
    assessed.filter(({ findings }) => findings.length > 0).map(({ trial }) => trial.name),
  );
  const cases: Case[] = [];
  for (const each of files.length > 0 ? modelRuns.keys() : []) {
    if (failed.has(each.name) && (await model?.needs(files, each, judge).catch(() => false)))
      cases.push(each);
  }
  return { cases, files };
}
