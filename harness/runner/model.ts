import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, sep } from "node:path";
import pLimit from "p-limit";
import type { Case, Assignment } from "../core/assignment.js";
import type { AnyJudge } from "../core/judge.js";
import type { Ending, Program, Run } from "../core/program.js";
import type { SubmittedFile } from "../core/submission.js";
import { endedWell } from "../judges/ending.js";
import { InputError } from "../support/errors.js";
import type { CachedProgram } from "./cached-program.js";

/** The files of a program that staff wrote: one file, or all under a folder. */
export function filesAt(path: string): SubmittedFile[] {
  const isFolder = statSync(path).isDirectory();
  const names = isFolder ? readdirSync(path, { recursive: true, encoding: "utf8" }) : [basename(path)];
  return names.flatMap((name) => {
    const full = isFolder ? join(path, name) : path;
    const status = statSync(full);
    const read = (): Promise<Uint8Array> => Promise.resolve(readFileSync(full));
    return status.isFile() ? [{ path: name.replaceAll(sep, "/"), size: status.size, read }] : [];
  });
}

interface ModelRun {
  seen: unknown;
  /** The first run that did not end well. */
  mishap?: Ending;
}

/** Gives the expected behaviour, by playing inputs on the model solution just as on a student's. */
export class Model {
  readonly #oneAtATime = pLimit(1);

  constructor(
    private readonly assignment: Assignment,
    private readonly judge: AnyJudge,
    private readonly subject: CachedProgram,
  ) {}

  /** A case that the model cannot do is the instructor's mistake, and must cost no student a mark. */
  async onCase({ name, input, file, line }: Case): Promise<unknown> {
    const { seen, mishap } = await this.#play(input);
    if (!mishap) return seen;
    const place = mishap.trace?.at(-1);
    const where = place ? ` at line ${place.line} of ${place.file}` : "";
    const message = `the model solution fails on "${name}"${where} (${mishap.detail}). Correct the case or the model.`;
    throw new InputError({ file, line, message });
  }

  /** Nothing if the input is one that the model cannot do. */
  async onInput(input: unknown): Promise<{ seen: unknown } | undefined> {
    const played = await this.#play(input);
    return played.mishap ? undefined : played;
  }

  /** One at a time, so that students who need the same input share one run. */
  #play(input: unknown): Promise<ModelRun> {
    return this.#oneAtATime(() => this.#playNow(input));
  }

  async #playNow(input: unknown): Promise<ModelRun> {
    const { assignment, judge, subject } = this;
    const facts = await subject.facts();
    const [problem] = facts?.problems ?? [];
    if (!facts)
      throw new InputError({
        file: assignment.model,
        message: `this holds no ${assignment.language} program. Put the model solution here.`,
      });
    if (problem) {
      const file = statSync(assignment.model!).isDirectory()
        ? join(assignment.model!, problem.file)
        : assignment.model;
      throw new InputError({
        file,
        line: problem.line,
        message: `the model solution does not build: ${problem.message}`,
      });
    }
    const setup = await subject.step(facts, "prepare", async (program) => judge.prepare?.(program));
    return subject.step(facts, { model: input }, async (program) => {
      const endings: Ending[] = [];
      const seen = await judge.play(input, watched(program, endings), setup);
      return { seen, mishap: endings.find((ending) => !endedWell(ending)) };
    });
  }
}

function watched(program: Program, endings: Ending[]): Program {
  const note = (run: Run): Run => {
    endings.push(run.ending);
    return run;
  };
  return {
    ...program,
    call: (name, args) => program.call(name, args).then(note),
    converse: (answer) => program.converse(answer).then(note),
    drive: (request) => program.drive(request).then(note),
  };
}
