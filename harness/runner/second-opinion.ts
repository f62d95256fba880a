// A host is a fast imitation of a plain run. Before a student loses points on its word, a plain run is asked too.
import type { Finding, Note } from "../core/finding.js";
import { faultKey } from "../core/judgement.js";
import type { Run } from "../core/program.js";
import type { RunRequest } from "../sandbox/toolchain.js";
import { digest } from "../support/digest.js";
import { groupBy, minBy } from "../support/lists.js";
import { plural } from "../support/words.js";
import { type RunSummary, swapPlainAndHosted } from "./observed-play.js";
import { type Assessed, LIMIT_CODES } from "./shrink.js";
import type { AnyTrial } from "./worker/protocol.js";
import type { StepProgram } from "./worker/remote-judge.js";

export interface Played {
  seen: unknown;
  summary: RunSummary;
  memoryError?: Run["memoryError"];
}

export interface Failure extends Assessed {
  summary: RunSummary;
}

export interface PlayOptions {
  /** Each attempt is cached apart. */
  attempt?: number;
  /** Changes how the program is run, which makes the play a second opinion. */
  through?: (program: StepProgram) => StepProgram;
  checksMemory?: boolean;
}

export interface Replayer {
  play(trial: AnyTrial, options: PlayOptions): Promise<Played>;
  assess(trial: AnyTrial): Promise<Finding[]>;
}

export interface Opinions {
  /** By case name: what was seen of the program in the run that it passed. */
  passes: Map<string, unknown>;
  notes: Note[];
}

/** Plain runs of whole test files. Public and hidden cases share none, since a public case's file lacks the hidden tests. */
type WholeFileRuns = Map<string, Promise<Run>>;

type Opinion = { pass: unknown } | { doubt: string } | undefined;

/** Repeats one failing case of each fault the other way. If any then passes, every failing case is repeated. */
export async function askSecondOpinions(failures: readonly Failure[], replayer: Replayer): Promise<Opinions> {
  const hangs = failures.some(isStoppedByLimit);
  const wholeFiles = hangs ? undefined : { public: new Map(), hidden: new Map() };
  const opinions = new Map<Failure, Opinion>();
  const ask = async (failure: Failure): Promise<void> => {
    if (!opinions.has(failure)) opinions.set(failure, await askAbout(failure, replayer, wholeFiles));
  };
  for (const failure of pickOnePerFault(failures)) await ask(failure);
  const isOverturned = [...opinions.values()].some((opinion) => opinion && "pass" in opinion);
  for (const failure of isOverturned ? failures : []) await ask(failure);

  const passes = new Map<string, unknown>();
  const doubts: string[] = [];
  for (const [{ trial }, opinion] of opinions) {
    if (opinion && "pass" in opinion) passes.set(trial.name, opinion.pass);
    else if (opinion) doubts.push(opinion.doubt);
  }
  const notes: Note[] = doubts.slice(0, 1).map((text) => ({ text, needsReview: true }));
  if (passes.size > 0) {
    const text = `${plural(passes.size, "case")} failed at first, but passed when the program was run in another way, and so counted as passed.`;
    notes.push({ text, staffOnly: true });
  }
  return { passes, notes };
}

/**
 * For each set of faults, the failure with the fewest runs, since each takes a new process. A set is left out if each of
 * its faults also occurs alone. Otherwise it stays, since a real fault would hide that the other is only the host's.
 */
function pickOnePerFault(failures: readonly Failure[]): Failure[] {
  const groups = groupBy(failures, ({ findings }) => findings.map(faultKey).join());
  const picked = [...groups.values()].map(
    // A note may name the case, so a hidden one never takes a public one's place.
    (group) =>
      minBy(
        group.filter(({ trial }) => !trial.hidden || group[0].trial.hidden),
        ({ summary }) => summary.runCount,
      )!,
  );
  return picked.filter(
    ({ findings }) => findings.length === 1 || !findings.every((each) => groups.has(faultKey(each))),
  );
}

async function askAbout(
  failure: Failure,
  replayer: Replayer,
  wholeFiles: Record<"public" | "hidden", WholeFileRuns> | undefined,
): Promise<Opinion> {
  const { trial, summary } = failure;
  const metLimit = isStoppedByLimit(failure);
  // A new host would only spend the whole limit again.
  if (metLimit && !summary.canBePlain) return undefined;
  const change = (request: RunRequest): RunRequest => ({
    ...swapPlainAndHosted(request),
    needsHost: !summary.canBePlain,
    countsStartUp: failure.findings.some(({ code }) => code === "timeout"),
  });
  const assessAgain = async ({ seen }: Played): Promise<Finding[]> =>
    digest(seen) === digest(trial.seen) ? failure.findings : replayer.assess({ ...trial, seen });
  const otherWay = (attempt: number): Promise<Played> =>
    replayer.play(trial, {
      attempt,
      through: (program) =>
        withWholeFileRuns(program, change, wholeFiles?.[trial.hidden ? "hidden" : "public"]),
    });

  const second = await otherWay(1);
  // The host has seen all that a plain run shows, and also when the program reads.
  if (summary.canBePlain && second.summary.behaviour === summary.behaviour) return undefined;
  const findings = await assessAgain(second);
  if (findings.length > 0) {
    const endsOnlyPlainly = second.summary.isPlain && isCutShort(failure) && !isCutShort({ findings });
    if (!summary.isDialogue || !endsOnlyPlainly) return undefined;
    return {
      doubt: `In the case “${trial.name}”, the program was cut short in the grader, but ran to its end when it was started by hand. A person will check the mark.`,
    };
  }
  const passesAgain = (await assessAgain(await otherWay(2))).length === 0;
  const failsAgain = metLimit || (await assessAgain(await replayer.play(trial, { attempt: 2 }))).length > 0;
  if (passesAgain && failsAgain) return { pass: second.seen };
  return {
    doubt: `The case “${trial.name}” passes only some of the time. The program may depend on the clock or on chance, so a person will check the mark.`,
  };
}

/** Starting a test framework is slow, so one plain run of the whole file confirms all the tests that fail in it too. */
function withWholeFileRuns(
  program: StepProgram,
  change: (request: RunRequest) => RunRequest,
  wholeFiles: WholeFileRuns | undefined,
): StepProgram {
  return {
    ...program,
    async run(original, typist) {
      const request = change(original);
      if (request.kind !== "test" || !request.options?.plain || !wholeFiles)
        return program.run(request, typist);
      const { file, id, options } = request;
      const key = digest(file, options.absent);
      const running = wholeFiles.get(key) ?? program.run({ kind: "list-tests", file, options }, typist);
      wholeFiles.set(key, running);
      const whole = await running;
      const status = whole.tests?.find((test) => test.id === id)?.status;
      const hasFailed = status === undefined ? whole.ending.kind === "crash" : status !== "passed";
      return hasFailed ? { ...whole, test: { status: status ?? "error" } } : program.run(request, typist);
    },
  };
}

function isStoppedByLimit({ findings }: Pick<Failure, "findings">): boolean {
  return findings.some(({ code }) => LIMIT_CODES.has(code));
}

function isCutShort(failure: Pick<Failure, "findings">): boolean {
  return isStoppedByLimit(failure) || failure.findings.some(({ code }) => code === "crash");
}
