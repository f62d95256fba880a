import type { Case } from "../core/assignment.js";
import type { Finding, Note } from "../core/finding.js";
import type { Judgement } from "../core/judgement.js";
import type { BuildFacts } from "../sandbox/toolchain.js";
import { digest } from "../support/digest.js";
import { InputError } from "../support/errors.js";
import { graderError } from "./build-findings.js";
import type { StepKey } from "./cached-program.js";
import {
  chanceWarning,
  chooseReruns,
  disputeNote,
  disputeWarning,
  unconfirmedNote,
  checkRepeatability,
} from "./doubts.js";
import { type Job, orPending, withReviews } from "./job.js";
import { MemoryCheck } from "./memory-errors.js";
import { findMissingData } from "./missing-data.js";
import type { ModelRun } from "./model.js";
import { type RunSummary, observePlay, withMemoryChecked } from "./observed-play.js";
import { playAhead } from "./play-ahead.js";
import {
  type Failure,
  type Opinions,
  type Played,
  type PlayOptions,
  type Replayer,
  askSecondOpinions,
} from "./second-opinion.js";
import { type Assessed, findLeadingExamples, LIMIT_CODES } from "./shrink.js";
import type { AnyTrial } from "./worker/protocol.js";

/** Plays and assesses every case, and finds the smallest example of each fault. */
export function judgeCases(
  job: Job,
  facts: BuildFacts,
  setup: unknown,
  modelRuns: ReadonlyMap<Case, ModelRun>,
): Promise<Judgement> {
  return new CaseJudging(job, facts, setup, modelRuns).judge();
}

type Unplayed = Omit<AnyTrial, "seen">;

interface PlayedCase {
  trial: AnyTrial;
  summary: RunSummary;
}

/** The cases of one submission, from their first runs to the judge's review. */
class CaseJudging implements Replayer {
  /** By case name: why its points are left to a person. */
  readonly #errors = new Map<string, Finding>();
  readonly #memory: MemoryCheck;
  /** The judge's thread knows each trial by a number. The cases have the first ones. */
  #nextTrialNumber = 0;

  constructor(
    private readonly job: Job,
    private readonly facts: BuildFacts,
    private readonly setup: unknown,
    private readonly modelRuns: ReadonlyMap<Case, ModelRun>,
  ) {
    this.#memory = new MemoryCheck(job);
  }

  async judge(): Promise<Judgement> {
    const { assignment, judge } = this.job;
    const played = await this.#playAll();
    this.#nextTrialNumber = played.length;
    let all = await this.#assessAll(played);
    const hadStopped = judge.stop !== undefined;
    const opinions = await this.#confirm(all, hadStopped);
    if (opinions.passes.size > 0) all = await this.#assessAll(withPasses(played, opinions));

    const missingData = await findMissingData(this.job, listFailedCases(assignment.cases, all), ({ name }) =>
      this.#passesWithAllFiles(all.find(({ trial }) => trial.name === name)!),
    );
    for (const finding of missingData.findings) this.#errors.set(finding.case, finding);
    const assessed = all.filter(({ trial }) => !this.#errors.has(trial.name));
    const variation = await this.#checkRepeatability(assessed).catch(() => undefined);
    const shrinking = await findLeadingExamples(judge, assessed, (from, input) =>
      this.#trySmaller(from, input),
    );

    const findings = new Map(assessed.map((each) => [each.trial.name, each.findings]));
    for (const [name, error] of this.#errors) findings.set(name, [error]);
    const errors = assignment.cases.flatMap(({ name }) => this.#errors.get(name) ?? []);
    const failedDispute = this.#disputedCases().find(({ name }) => findings.get(name)?.length);
    const judgement: Judgement = {
      cases: assignment.cases.map(({ name }) => ({ name, findings: findings.get(name) ?? [] })),
      examples: [...shrinking.examples, ...errors],
      findings: [...this.#memory.findings, ...(judge.stop && !hadStopped ? [graderError(judge.stop)] : [])],
      diagnoses: [],
      notes: [
        ...(variation ? [variation] : opinions.notes),
        ...(failedDispute ? [disputeNote(failedDispute)] : []),
        ...shrinking.notes,
      ],
      warnings: [...this.#listWarnings(), ...missingData.warnings],
    };
    return withReviews(judgement, await orPending(judge.review()));
  }

  play(trial: Unplayed, options: PlayOptions = {}): Promise<Played> {
    const { input, expected } = trial;
    const { through, checksMemory } = options;
    return this.job.program.step(this.facts, playKey(trial, options), async (program) => {
      const used = checksMemory ? withMemoryChecked(program) : (through?.(program) ?? program);
      const { seen, summary, memoryError } = await observePlay(used, (watched) =>
        this.job.judge.play(input, watched, this.setup, expected),
      );
      return { seen, summary, memoryError };
    });
  }

  assess(trial: AnyTrial): Promise<Finding[]> {
    return this.job.judge.assess(this.#nextTrialNumber++, trial);
  }

  /** In the assignment's order, less those that could not be played. */
  async #playAll(): Promise<PlayedCase[]> {
    const { cases } = this.job.assignment;
    const played = new Map<Case, PlayedCase>();
    // Hidden cases come last, since a public case that follows one needs a new host.
    for (const isHidden of [false, true]) {
      const group = cases.filter(({ hidden }) => hidden === isHidden);
      const unchecked = group.filter((each) => !this.#memory.isWantedFor(each));
      await this.#playAhead(
        unchecked.map((each) => this.#toTrial(each)),
        isHidden,
      );
      for (const each of group) {
        try {
          played.set(each, await this.#playCase(each));
        } catch (error) {
          this.#leaveToStaff(each.name, error);
        }
      }
    }
    return cases.flatMap((each) => played.get(each) ?? []);
  }

  async #playCase(testCase: Case): Promise<PlayedCase> {
    const trial = this.#toTrial(testCase);
    const checksMemory = this.#memory.isWantedFor(testCase);
    const { seen, summary, memoryError } = await this.play(trial, { checksMemory });
    if (memoryError) await this.#memory.note(testCase, memoryError);
    return { trial: { ...trial, seen }, summary };
  }

  #toTrial(testCase: Case): Unplayed {
    const { name, hidden, input, expected } = testCase;
    const modelRun = this.modelRuns.get(testCase);
    return { name, hidden, input, expected: modelRun ? modelRun.seen : expected };
  }

  #playAhead(trials: readonly Unplayed[], isHidden: boolean, options: PlayOptions = {}): Promise<void> {
    const { job, facts, setup } = this;
    const planned = trials.map((trial) => ({ ...trial, key: playKey(trial, options) }));
    return playAhead({ job, facts, setup, isHidden }, planned);
  }

  async #assessAll(played: readonly PlayedCase[]): Promise<Failure[]> {
    const { judge, program } = this.job;
    const trials = played.map(({ trial }) => trial);
    await judge.study(trials, program.info(this.facts), this.setup);
    const assessments = played.map(async ({ trial, summary }, number) => {
      try {
        return [{ number, trial, findings: await judge.assess(number), summary }];
      } catch (error) {
        this.#leaveToStaff(trial.name, error);
        return [];
      }
    });
    return (await Promise.all(assessments)).flat();
  }

  async #confirm(all: readonly Failure[], hadStopped: boolean): Promise<Opinions> {
    const failures = all.filter(({ findings }) => findings.length > 0);
    try {
      return await askSecondOpinions(failures, this);
    } catch (error) {
      // A judge that had stopped has sent the mark to a person already.
      return { passes: new Map(), notes: hadStopped ? [] : [unconfirmedNote(error)] };
    }
  }

  /** It is played in the hidden cases' host, so nothing of that run may be shown. */
  async #passesWithAllFiles({ trial, findings }: Assessed): Promise<boolean> {
    if (findings.some(({ code }) => LIMIT_CODES.has(code))) return false;
    const { seen } = await this.play({ ...trial, hidden: true });
    return (await this.assess({ ...trial, seen })).length === 0;
  }

  async #checkRepeatability(assessed: readonly Assessed[]): Promise<Note | undefined> {
    const reruns = chooseReruns(assessed);
    for (const isHidden of [false, true]) {
      const trials = reruns.flatMap(({ trial }) => (trial.hidden === isHidden ? [trial] : []));
      await this.#playAhead(trials, isHidden, { attempt: 2 });
    }
    return checkRepeatability(reruns, ({ trial }) => this.#rerun(trial));
  }

  /** Nothing if the program did the same again. */
  async #rerun(trial: AnyTrial): Promise<Finding[] | undefined> {
    const { seen } = await this.play(trial, { attempt: 2 });
    return digest(seen) === digest(trial.seen) ? undefined : this.assess({ ...trial, seen });
  }

  async #trySmaller(from: AnyTrial, input: unknown): Promise<Assessed | undefined> {
    const { model, judge } = this.job;
    const modelRun = await model?.onInput(input, judge);
    if (from.expected !== undefined && !modelRun) return undefined;
    const smaller = { ...from, input, expected: modelRun?.seen };
    const trial = { ...smaller, seen: (await this.play(smaller)).seen };
    const number = this.#nextTrialNumber++;
    return { number, trial, findings: await judge.assess(number, trial) };
  }

  #leaveToStaff(name: string, error: unknown): void {
    if (error instanceof InputError) throw error;
    this.#errors.set(name, { ...graderError(error), case: name });
  }

  #disputedCases(): Case[] {
    return [...this.modelRuns].flatMap(([each, run]) => (run.isDisputed ? [each] : []));
  }

  #listWarnings(): string[] {
    const { id, warnings: known = [] } = this.job.assignment;
    const warnings = [...known, ...this.#memory.warnings];
    const [disputed] = this.#disputedCases();
    if (disputed) warnings.push(disputeWarning(id, disputed));
    const [byChance] = [...this.modelRuns].find(([, run]) => run.usedChance) ?? [];
    if (byChance) warnings.push(chanceWarning(id, byChance));
    return warnings;
  }
}

function playKey(
  { input, expected, hidden }: Unplayed,
  { attempt = 1, through, checksMemory = false }: PlayOptions,
): StepKey {
  return {
    name: { play: input },
    variant: [expected, attempt, checksMemory],
    isHidden: hidden,
    isSecondOpinion: through !== undefined,
  };
}

/** Puts what was seen in a passing second opinion in the place of the first run. */
function withPasses(played: readonly PlayedCase[], { passes }: Opinions): PlayedCase[] {
  return played.map(({ trial, summary }) => ({
    trial: passes.has(trial.name) ? { ...trial, seen: passes.get(trial.name) } : trial,
    summary,
  }));
}

function listFailedCases(cases: readonly Case[], assessed: readonly Assessed[]): Case[] {
  const failed = assessed.filter(({ findings }) => findings.length > 0);
  const names = new Set(failed.map(({ trial }) => trial.name));
  return cases.filter(({ name }) => names.has(name));
}
