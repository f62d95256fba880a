import type { Assignment } from "../core/assignment.js";
import type { Finding } from "../core/finding.js";
import type { Review } from "../core/judge.js";
import type { Judgement } from "../core/judgement.js";
import { isSource } from "../languages/source-files.js";
import type { BuildFacts } from "../sandbox/toolchain.js";
import { InputError } from "../support/errors.js";
import { doesNotBuild, graderError, misnamed, noProgram } from "./build-findings.js";
import type { CachedProgram } from "./cached-program.js";
import type { Model } from "./model.js";
import type { WorkContent } from "./read-work.js";
import { type Assessed, leadingExamples } from "./shrink.js";
import type { AnyTrial } from "./worker/protocol.js";
import type { RemoteJudge } from "./worker/remote-judge.js";

export interface Job {
  assignment: Assignment;
  judge: RemoteJudge;
  work: WorkContent;
  program: CachedProgram;
  model?: Model;
}

/** Takes one submission through the steps of its judge. */
export async function judgeSubmission(job: Job): Promise<Judgement> {
  const { assignment, judge, work, program, model } = job;
  const facts = await program.facts();
  if (!facts) return failedOutright(assignment, noProgram(assignment, work.paths));

  const { paths, texts } = work;
  const naming = {
    findings: facts.foundAs ? [misnamed(assignment, facts.foundAs)] : [],
    notes: facts.doubts.map((text) => ({ text, needsReview: true })),
  };
  const [problem, ...others] = facts.problems;
  if (problem) {
    // Second copies and drafts of the program would be inspected as if they were part of it.
    const own = [...program.info(facts).sources, ...texts.filter(({ path }) => !isSource(path))];
    const inspection = await orPending(judge.inspect({ paths, texts: own }, undefined, undefined));
    const judgement = failedOutright(assignment, doesNotBuild(problem, others, texts));
    return withReviews({ ...judgement, findings: [] }, naming, inspection);
  }

  // The model goes first, so that a student's program cannot have stopped the judge when it is the model's turn.
  const expected: unknown[] = [];
  for (const each of assignment.cases) expected.push(model ? await model.onCase(each, judge) : each.expected);
  const setup = await program.step(facts, "prepare", (each) => judge.prepare(each));
  const judgement = await judgeCases(job, facts, setup, expected);
  const inspection = await orPending(
    program.step(facts, { inspect: paths, parts: assignment.parts }, (each) =>
      judge.inspect({ paths, texts }, each, setup),
    ),
  );
  return withReviews(judgement, naming, inspection, { notes: program.timeouts.notes() });
}

/** A step that fails leaves its own points to a person, and costs none of the verdicts already reached. */
function orPending(step: Promise<Review | undefined>): Promise<Review | undefined> {
  return step.catch((error: unknown) => ({ findings: [graderError(error)] }));
}

/** Every case is lost to one finding, or waits for a person because of it. */
export function failedOutright({ cases }: Assignment, finding: Finding): Judgement {
  const { code, message, unsure } = finding;
  return {
    cases: cases.map(({ name }) => ({
      name,
      findings: [{ code, message, case: name, ...(unsure && { unsure }) }],
    })),
    examples: [finding],
    findings: [finding],
    diagnoses: [],
    notes: [],
  };
}

async function judgeCases(
  { assignment, judge, program, model }: Job,
  facts: BuildFacts,
  setup: unknown,
  expected: readonly unknown[],
): Promise<Judgement> {
  const play = (input: unknown): Promise<unknown> =>
    program.step(facts, { play: input }, (each) => judge.play(input, each, setup));
  const errors = new Map<string, Finding>();
  const leaveToStaff = (name: string, error: unknown): [] => {
    if (error instanceof InputError) throw error;
    errors.set(name, { ...graderError(error), case: name });
    return [];
  };

  const trials: AnyTrial[] = [];
  for (const [index, { name, hidden, input }] of assignment.cases.entries()) {
    await play(input).then(
      (seen) => trials.push({ name, hidden, input, expected: expected[index], seen }),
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
  const assessed = (await Promise.all(assessments)).flat();

  let trialCount = trials.length;
  const stoppedEarlier = judge.stop;
  const shrinking = await leadingExamples(judge, assessed, async (from, input) => {
    const modelRun = await model?.onInput(input, judge);
    if (from.expected !== undefined && !modelRun) return undefined;
    const trial = { ...from, input, expected: modelRun?.seen, seen: await play(input) };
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
    notes: shrinking.notes,
  };
  return withReviews(judgement, await orPending(judge.review()));
}

function withReviews(judgement: Judgement, ...reviews: (Review | undefined)[]): Judgement {
  return {
    ...judgement,
    findings: [...judgement.findings, ...reviews.flatMap((review) => review?.findings ?? [])],
    diagnoses: [...judgement.diagnoses, ...reviews.flatMap((review) => review?.diagnoses ?? [])],
    notes: [...judgement.notes, ...reviews.flatMap((review) => review?.notes ?? [])],
  };
}
