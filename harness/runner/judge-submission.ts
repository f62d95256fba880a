import type { Assignment } from "../core/assignment.js";
import type { Finding } from "../core/finding.js";
import type { AnyJudge, JudgedTrial, Review, Trial } from "../core/judge.js";
import type { Judgement } from "../core/judgement.js";
import { isSource } from "../languages/source-files.js";
import type { BuildFacts } from "../sandbox/toolchain.js";
import { InputError } from "../support/errors.js";
import { doesNotBuild, graderError, misnamed, noProgram } from "./build-findings.js";
import type { CachedProgram } from "./cached-program.js";
import type { Model } from "./model.js";
import type { WorkContent } from "./read-work.js";
import { leadingExamples } from "./shrink.js";

export interface Examination {
  assignment: Assignment;
  judge: AnyJudge;
  work: WorkContent;
  subject: CachedProgram;
  model?: Model;
}

/** Takes one submission through the steps of its judge. */
export async function conduct(examination: Examination): Promise<Judgement> {
  const { assignment, judge, work, subject } = examination;
  const facts = await subject.facts();
  if (!facts) return failedOutright(assignment, noProgram(assignment, work.paths));
  const { paths, texts } = work;
  const naming = {
    findings: facts.foundAs ? [misnamed(assignment, facts.foundAs)] : [],
    notes: facts.doubts.map((text) => ({ text, needsReview: true })),
  };
  if (facts.problems.length > 0) {
    // Second copies and drafts of the program would be inspected as if they were part of it.
    const own = [...subject.sources(facts), ...texts.filter(({ path }) => !isSource(path))];
    const inspection = await orPending(async () => judge.inspect?.({ paths, texts: own }, undefined));
    return withReviews(
      { ...failedOutright(assignment, doesNotBuild(facts, texts)), findings: [] },
      naming,
      inspection,
    );
  }
  const setup = await subject.step(facts, "prepare", async (program) => judge.prepare?.(program));
  const judgement = await playCases(examination, facts, setup);
  const inspection = await orPending(() =>
    subject.step(facts, { inspect: paths, parts: assignment.parts }, async (program) =>
      judge.inspect?.({ paths, texts, program }, setup),
    ),
  );
  return withReviews(judgement, naming, inspection, { notes: subject.timeouts.notes() });
}

/** A step that fails leaves its own points to a person, and costs none of the verdicts already reached. */
function orPending(step: () => Promise<Review | undefined>): Promise<Review | undefined> {
  return step().catch((error: unknown) => ({ findings: [graderError(error)] }));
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

async function playCases(
  { assignment, judge, subject, model }: Examination,
  facts: BuildFacts,
  setup: unknown,
): Promise<Judgement> {
  const play = (input: unknown): Promise<unknown> =>
    subject.step(facts, { play: input }, (program) => judge.play(input, program, setup));

  const trials: Trial<unknown, unknown>[] = [];
  const unplayed = new Map<string, Finding>();
  for (const testCase of assignment.cases) {
    const { name, hidden, input } = testCase;
    const expected = model ? await model.onCase(testCase) : testCase.expected;
    try {
      trials.push({ name, hidden, input, expected, seen: await play(input) });
    } catch (error) {
      if (error instanceof InputError) throw error;
      unplayed.set(name, { ...graderError(error), case: name });
    }
  }

  const program = { main: facts.main, sources: subject.sources(facts), outline: facts.outline };
  const context = { program, setup, habits: judge.study?.(trials, setup) };
  const assess = (trial: Trial<unknown, unknown>): JudgedTrial<unknown, unknown> => {
    let findings: Finding[];
    try {
      findings = judge.assess(trial, context);
    } catch (error) {
      findings = [graderError(error)];
    }
    return { ...trial, findings: findings.map((finding) => ({ ...finding, case: trial.name })) };
  };
  const judged = trials.map(assess);

  const examples = await leadingExamples(judge, judged, async ({ name, hidden, expected }, input) => {
    const modelRun = await model?.onInput(input);
    if (expected !== undefined && !modelRun) return undefined;
    return assess({ name, hidden, input, expected: modelRun?.seen, seen: await play(input) });
  });
  const findingsOf = new Map(judged.map(({ name, findings }) => [name, findings]));
  const cases = assignment.cases.map(({ name }) => ({
    name,
    findings: findingsOf.get(name) ?? [unplayed.get(name)!],
  }));
  const judgement = {
    cases,
    examples: [...examples, ...unplayed.values()],
    findings: [],
    diagnoses: [],
    notes: [],
  };
  return withReviews(judgement, await orPending(async () => judge.review?.(judged, context)));
}

function withReviews(judgement: Judgement, ...reviews: (Review | undefined)[]): Judgement {
  return {
    ...judgement,
    findings: [...judgement.findings, ...reviews.flatMap((review) => review?.findings ?? [])],
    diagnoses: [...judgement.diagnoses, ...reviews.flatMap((review) => review?.diagnoses ?? [])],
    notes: [...judgement.notes, ...reviews.flatMap((review) => review?.notes ?? [])],
  };
}
