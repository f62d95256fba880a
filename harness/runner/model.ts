import { join } from "node:path";
import pLimit from "p-limit";
import type { Case } from "../core/assignment.js";
import type { Ending } from "../core/program.js";
import { endedWell } from "../judges/ending.js";
import type { BuildFacts } from "../sandbox/toolchain.js";
import { isFolder } from "../support/disk.js";
import { InputError, type Problem } from "../support/errors.js";
import type { CachedProgram } from "./cached-program.js";
import type { RunProgram } from "./worker/judge-thread.js";
import type { ProgramInfo } from "./worker/protocol.js";
import type { RemoteJudge } from "./worker/remote-judge.js";

interface ModelRun {
  seen: unknown;
  /** The first run that did not end well. */
  failure?: Ending;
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
    /** The rules of the assignment that the model breaks. */
    private readonly brokenRules: (program: ProgramInfo) => Promise<Problem[]>,
  ) {}

  /** A case that the model cannot do is the instructor's mistake, and must cost no student a mark. */
  async onCase(testCase: Case, judge: RemoteJudge): Promise<unknown> {
    const { name, input, file, line } = testCase;
    // A rejection is kept too, so that a judge that loops on the model holds up the class only once.
    const played = this.#byCase.get(testCase) ?? this.#play(input, judge);
    this.#byCase.set(testCase, played);
    const { seen, failure } = await played;
    if (!failure) return seen;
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

  close(): Promise<void> {
    return this.program.close();
  }

  /** One at a time, so that students who need the same input share one run. */
  #play(input: unknown, judge: RemoteJudge): Promise<ModelRun> {
    return this.#oneAtATime(async () => {
      const facts = await this.#facts();
      this.#setup ??= { value: await this.program.step(facts, "prepare", (each) => judge.prepare(each)) };
      const setup = this.#setup.value;
      return this.program.step(facts, { model: input }, async (program) => {
        const endings: Ending[] = [];
        const run: RunProgram = async (request, typist) => {
          const result = await program.run(request, typist);
          endings.push(result.ending);
          return result;
        };
        const seen = await judge.play(input, { ...program, run }, setup);
        return { seen, failure: endings.find((ending) => !endedWell(ending)) };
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
    if (!problem) {
      const broken = await this.program.step(facts, "rules", ({ info }) => this.brokenRules(info));
      if (broken.length > 0) throw new InputError(broken);
      return facts;
    }
    throw new InputError({
      file: isFolder(path) ? join(path, problem.file) : path,
      line: problem.line,
      message: `the model solution does not build: ${problem.message}`,
    });
  }
}
