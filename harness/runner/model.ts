import { join } from "node:path";
import pLimit from "p-limit";
import type { Case } from "../core/assignment.js";
import type { Ending, Run } from "../core/program.js";
import { endedWell } from "../judges/ending.js";
import { languageCalled } from "../languages/registry.js";
import type { Mismatch } from "../languages/versions.js";
import type { BuildFacts } from "../sandbox/toolchain.js";
import { BuildLimit } from "../sandbox/watch-build.js";
import { digest } from "../support/digest.js";
import { isFolder } from "../support/disk.js";
import { InputError, type Problem } from "../support/errors.js";
import type { CachedProgram } from "./cached-program.js";
import { describeModelFailure } from "./model-failure.js";
import { type RunSummary, observePlay } from "./observed-play.js";
import { whyTooOld } from "./version-doubts.js";
import type { RunProgram } from "./worker/judge-channel.js";
import { isSharedStop } from "./worker/judge-thread.js";
import type { ProgramInfo } from "./worker/protocol.js";
import type { RemoteJudge } from "./worker/remote-judge.js";

export interface ModelRun {
  seen: unknown;
  /** The first run that did not end well. */
  failure?: Ending;
  usedChance: boolean;
  /** The model's own data files that it wrote to. */
  rewritten: string[];
  summary: RunSummary;
  /** Set if a function of the model gives another answer in a plain run, where its file's own trials run too. */
  isDisputed?: boolean;
  memoryError?: Run["memoryError"];
}

export interface ModelPlayOptions {
  isPlain?: boolean;
  checksMemory?: boolean;
  /** Gives the play a cache entry of its own. */
  attempt?: number;
  /** The model's own files that it must do without. */
  absent?: readonly string[];
}

/** Plays an input on the model solution outside the sandbox. Nothing if there is no sandbox. */
export type PlayOutside = (input: unknown) => Promise<ModelRun | undefined>;

/** Gives the expected behaviour, by playing inputs on the model solution just as on a student's. */
export class Model {
  readonly #oneAtATime = pLimit(1);
  readonly #byCase = new Map<Case, Promise<ModelRun>>();
  #setup: { value: unknown } | undefined;

  constructor(
    private readonly path: string,
    private readonly language: string,
    private readonly program: CachedProgram,
    /** The model's own files that are not source code, by their path from its folder. */
    readonly dataFiles: readonly string[],
    /** The rules of the assignment that the model breaks. */
    private readonly brokenRules: (program: ProgramInfo) => Promise<Problem[]>,
    private readonly mismatch: Mismatch | undefined,
    private readonly playOutside: PlayOutside,
  ) {}

  /** A case that the model cannot do is the instructor's mistake, and must cost no student a mark. */
  onCase(testCase: Case, judge: RemoteJudge): Promise<ModelRun> {
    // A rejection is kept too, so that a judge that loops on the model holds up the class only once.
    const played = this.#byCase.get(testCase) ?? this.#playBothWays(testCase, judge);
    this.#byCase.set(testCase, played);
    played.catch((error: unknown) => isSharedStop(error) && this.#byCase.delete(testCase));
    return played;
  }

  /** Nothing if the input is one that the model cannot do. */
  async onInput(input: unknown, judge: RemoteJudge): Promise<{ seen: unknown } | undefined> {
    // Where input runs out early, a model may go on with a variable that was never set, and its answer means nothing.
    const played = await this.play(input, judge, {
      checksMemory: languageCalled(this.language).checksMemory,
    });
    return played.failure || (played.memoryError && !played.memoryError.isLeak) ? undefined : played;
  }

  /** Whether the model does anything else with this case when some of its own data files are not there. */
  needs(files: readonly string[], testCase: Case, judge: RemoteJudge): Promise<boolean> {
    return this.differsFrom(this, testCase, judge, files);
  }

  /** Whether `other`, without its `absent` files, does anything else with this case. */
  async differsFrom(
    other: Model,
    testCase: Case,
    judge: RemoteJudge,
    absent: readonly string[] = [],
  ): Promise<boolean> {
    const usual = await this.onCase(testCase, judge);
    const changed = await other.play(testCase.input, judge, { absent, isPlain: usual.summary.isPlain });
    return changed.failure !== undefined || digest(changed.seen) !== digest(usual.seen);
  }

  /** A rule that the model breaks is the instructor's mistake too. */
  async checkRules(): Promise<void> {
    const broken = await this.#oneAtATime(async () =>
      this.program.step(await this.#facts(), { name: "rules" }, ({ info }) => this.brokenRules(info)),
    );
    if (broken.length > 0) throw new InputError(broken);
  }

  close(): Promise<void> {
    return this.program.close();
  }

  /** The host's run stands, unless a plain run shows that the host has it wrong. */
  async #playBothWays(testCase: Case, judge: RemoteJudge): Promise<ModelRun> {
    const { input } = testCase;
    const hosted = await this.play(input, judge);
    const { canBePlain, isPlain, isTest, isDialogue, behaviour } = hosted.summary;
    // Test files were compared whole when their tests were found.
    const isSettled = !canBePlain || isPlain || (isTest && !hosted.failure);
    const plain = isSettled ? hosted : await this.play(input, judge, { isPlain: true });
    if (hosted.failure && plain.failure) throw await this.#mistakeIn(testCase, hosted.failure, plain.failure);
    if (hosted.failure) return plain;
    if (plain.failure || !plain.summary.isPlain || plain.summary.behaviour === behaviour) return hosted;
    // A model that reads the clock differs from itself too.
    const repeats = async (first: ModelRun): Promise<boolean> => {
      const again = await this.play(input, judge, { isPlain: first.summary.isPlain, attempt: 2 });
      return again.summary.behaviour === first.summary.behaviour;
    };
    if (!(await repeats(hosted)) || !(await repeats(plain))) return hosted;
    return isDialogue ? plain : { ...hosted, isDisputed: true };
  }

  async #mistakeIn({ name, input, file, line }: Case, hosted: Ending, plain: Ending): Promise<InputError> {
    const outside = await this.playOutside(input);
    const message = describeModelFailure({
      language: this.language,
      name,
      causes: [hosted, plain].map(({ kind, detail = kind }) => detail),
      ending: hosted,
      passesOutsideSandbox: outside !== undefined && !outside.failure,
      subject: "case",
    });
    return new InputError({ file, line, message });
  }

  /** A trial run in the model's folder leaves its output files there. Students start without them, so the model does too. */
  async play(input: unknown, judge: RemoteJudge, playOptions: ModelPlayOptions = {}): Promise<ModelRun> {
    const first = await this.#playOnce(input, judge, playOptions);
    if (first.rewritten.length === 0) return first;
    const absent = [...(playOptions.absent ?? []), ...first.rewritten];
    const clean = await this.#playOnce(input, judge, { ...playOptions, absent });
    return clean.failure ? first : clean;
  }

  /** One at a time, so that students who need the same input share one run. */
  #playOnce(input: unknown, judge: RemoteJudge, playOptions: ModelPlayOptions): Promise<ModelRun> {
    const { isPlain = false, attempt = 1, absent = [], checksMemory } = playOptions;
    return this.#oneAtATime(async () => {
      const facts = await this.#facts();
      this.#setup ??= {
        value: await this.program.step(facts, { name: "prepare" }, (each) => judge.prepare(each)),
      };
      const setup = this.#setup.value;
      const key = {
        name: { play: input },
        variant: [absent, attempt, checksMemory],
        isSecondOpinion: isPlain,
      };
      return this.program.step(facts, key, async (program) => {
        const isOwn = (path: string): boolean => this.dataFiles.includes(path) && !absent.includes(path);
        const run: RunProgram = async (request, typist) => {
          const options = {
            ...request.options,
            ...(absent.length > 0 && { absent }),
            ...(isPlain && { plain: true }),
          };
          const result = await program.run({ ...request, options, checksMemory }, typist);
          const written = result.written.map((file) =>
            isOwn(file.path) ? { ...file, isOwnData: true } : file,
          );
          return { ...result, written };
        };
        const { seen, summary, runs, memoryError } = await observePlay({ ...program, run }, (each) =>
          judge.play(input, each, setup),
        );
        const rewritten = runs.flatMap(({ written }) => written.map(({ path }) => path)).filter(isOwn);
        // A test judges a program by itself, so it may draw as it likes.
        const usedChance = runs.some(
          (each) => !each.test && (each.usedChance === true || each.unscriptedDraw !== undefined),
        );
        const failure = runs.find(hasFailed)?.ending ?? runs.find(({ failedCell }) => failedCell)?.failedCell;
        return { seen, failure, usedChance, rewritten, summary, memoryError };
      });
    });
  }

  async #facts(): Promise<BuildFacts> {
    const { path, language } = this;
    const facts = await this.program.facts().catch((error: unknown) => {
      // Otherwise every student would be told that their own program is too large.
      throw error instanceof BuildLimit ? modelTooLarge(path, error.message) : error;
    });
    if (!facts)
      throw new InputError({
        file: path,
        message: `this holds no ${language} program. Put the model solution here.`,
      });
    const [problem] = facts.problems;
    if (!problem) return facts;
    const why = whyTooOld(facts, this.mismatch);
    throw new InputError({
      file: isFolder(path) ? join(path, problem.file) : path,
      line: problem.line,
      message: why
        ? `the model solution does not build here. ${why}`
        : `the model solution does not build: ${problem.message}`,
    });
  }
}

/** `reason` completes "because ". */
export function modelTooLarge(path: string, reason: string): InputError {
  const message = `the model solution is too large for the grader, because ${reason}. Keep long data in a file in supplied/, and split long expressions.`;
  return new InputError({ file: path, message });
}

/** An exit status, and an exception from the expression under test, are answers. A misspelt name in a case is not. */
function hasFailed({ ending, raised, missing, exitStatus }: Run): boolean {
  return !endedWell(ending) && exitStatus === undefined && (!raised || missing !== undefined);
}
