import { join } from "node:path";
import pLimit from "p-limit";
import type { Case } from "../core/assignment.js";
import type { Ending, Run } from "../core/program.js";
import { endedWell } from "../judges/ending.js";
import type { Mismatch } from "../languages/versions.js";
import type { BuildFacts } from "../sandbox/toolchain.js";
import { digest } from "../support/digest.js";
import { isFolder } from "../support/disk.js";
import { InputError, type Problem } from "../support/errors.js";
import type { CachedProgram } from "./cached-program.js";
import { whyTooOld } from "./version-doubts.js";
import type { RunProgram } from "./worker/judge-thread.js";
import type { ProgramInfo } from "./worker/protocol.js";
import type { RemoteJudge } from "./worker/remote-judge.js";

export interface ModelRun {
  seen: unknown;
  /** The first run that did not end well. */
  failure?: Ending;
  usedChance: boolean;
  /** The model's own data files that it wrote to. */
  rewritten: string[];
}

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
  ) {}

  /** A case that the model cannot do is the instructor's mistake, and must cost no student a mark. */
  async onCase(testCase: Case, judge: RemoteJudge): Promise<ModelRun> {
    const { name, input, file, line } = testCase;
    // A rejection is kept too, so that a judge that loops on the model holds up the class only once.
    const played = this.#byCase.get(testCase) ?? this.#play(input, judge);
    this.#byCase.set(testCase, played);
    const { failure } = await played;
    if (!failure) return played;
    const place = failure.trace?.at(-1);
    const where = place ? ` at line ${place.line} of ${place.file}` : "";
    const message = `the model solution fails on "${name}"${where} (${failure.detail}). Correct the case or the model.`;
    throw new InputError({ file, line, message });
  }

  /** Nothing if the input is one that the model cannot do. */
  async onInput(input: unknown, judge: RemoteJudge): Promise<{ seen: unknown } | undefined> {
    const played = await this.#play(input, judge);
    return played.failure ? undefined : played;
  }

  /** Whether the model does anything else with this case when some of its own data files are not there. */
  async needs(files: readonly string[], testCase: Case, judge: RemoteJudge): Promise<boolean> {
    const [usual, without] = [
      await this.onCase(testCase, judge),
      await this.#play(testCase.input, judge, files),
    ];
    return without.failure !== undefined || digest(without.seen) !== digest(usual.seen);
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

  /** A trial run in the model's folder leaves its output files there. Students start without them, so the model does too. */
  async #play(input: unknown, judge: RemoteJudge, absent: readonly string[] = []): Promise<ModelRun> {
    const first = await this.#playWithout(absent, input, judge);
    if (first.rewritten.length === 0) return first;
    const clean = await this.#playWithout([...absent, ...first.rewritten], input, judge);
    return clean.failure ? first : clean;
  }

  /** One at a time, so that students who need the same input share one run. */
  #playWithout(absent: readonly string[], input: unknown, judge: RemoteJudge): Promise<ModelRun> {
    return this.#oneAtATime(async () => {
      const facts = await this.#facts();
      this.#setup ??= {
        value: await this.program.step(facts, { name: "prepare" }, (each) => judge.prepare(each)),
      };
      const setup = this.#setup.value;
      return this.program.step(facts, { name: { play: input }, variant: absent }, async (program) => {
        const runs: Run[] = [];
        const isOwn = (path: string): boolean => this.dataFiles.includes(path) && !absent.includes(path);
        const run: RunProgram = async (request, typist) => {
          const options = absent.length > 0 ? { ...request.options, absent } : request.options;
          const result = await program.run({ ...request, options }, typist);
          const written = result.written.map((file) =>
            isOwn(file.path) ? { ...file, isOwnData: true } : file,
          );
          runs.push(result);
          return { ...result, written };
        };
        const seen = await judge.play(input, { ...program, run }, setup);
        const rewritten = runs.flatMap(({ written }) => written.map(({ path }) => path)).filter(isOwn);
        // A test judges a program by itself, so it may draw as it likes.
        const usedChance = runs.some(
          (each) => !each.test && (each.usedChance === true || each.unscriptedDraw !== undefined),
        );
        return { seen, failure: runs.find(hasFailed)?.ending, usedChance, rewritten };
      });
    });
  }

  async #facts(): Promise<BuildFacts> {
    const { path, language } = this;
    const facts = await this.program.facts();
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

/** An exit status, and an exception from the expression under test, are answers. A misspelt name in a case is not. */
function hasFailed({ ending, raised, missing, exitStatus }: Run): boolean {
  return !endedWell(ending) && exitStatus === undefined && (!raised || missing !== undefined);
}
