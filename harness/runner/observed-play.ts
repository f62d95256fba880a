import type { Run } from "../core/program.js";
import { canBePlain } from "../sandbox/plain-run.js";
import type { RunRequest } from "../sandbox/toolchain.js";
import { digest } from "../support/digest.js";
import type { StepProgram } from "./worker/remote-judge.js";

/** What the runs of one case have in common, apart from what any judge makes of them. */
export interface RunSummary {
  /** Equal for two plays in which the program did the same, as far as a plain run can show. */
  behaviour: string;
  /** False if the case needs a host. */
  canBePlain: boolean;
  isPlain: boolean;
  /** It runs the program from the top. */
  isDialogue: boolean;
  isTest: boolean;
  runCount: number;
}

export interface MadeRun {
  request: RunRequest;
  run: Run;
}

/** Lets `play` use the program, and notes what its runs did. */
export async function observePlay(
  program: StepProgram,
  play: (program: StepProgram) => Promise<unknown>,
): Promise<{ seen: unknown; summary: RunSummary; runs: Run[] } & Pick<Run, "memoryError">> {
  const made: MadeRun[] = [];
  const seen = await play({
    ...program,
    async run(request, typist) {
      const run = await program.run(request, typist);
      made.push({ request, run });
      return run;
    },
  });
  const runs = made.map(({ run }) => run);
  const errors = runs.flatMap(({ memoryError }) => memoryError ?? []);
  const memoryError = errors.find(({ isLeak }) => !isLeak) ?? errors[0];
  return { seen, summary: summariseRuns(made), runs, memoryError };
}

export function summariseRuns(made: readonly MadeRun[]): RunSummary {
  // A host seeds chance, and a plain run of the whole program could not draw the same.
  const allCanBePlain = made.every(
    ({ request, run }) => canBePlain(request) && !(request.kind === "converse" && run.usedChance),
  );
  return {
    behaviour: allCanBePlain ? digest(made.map(({ request, run }) => describeBehaviour(request, run))) : "",
    canBePlain: allCanBePlain,
    isPlain: made.some(({ run }) => run.isPlain),
    isDialogue: made.some(({ request }) => request.kind === "converse"),
    isTest: made.some(({ request }) => "file" in request),
    runCount: made.length,
  };
}

export function withMemoryChecked(program: StepProgram): StepProgram {
  return { ...program, run: (request, typist) => program.run({ ...request, checksMemory: true }, typist) };
}

function describeBehaviour({ options }: RunRequest, run: Run): unknown {
  const { output, ending, exitStatus, returned, value, args, raised, test, pictures } = run;
  // Bytes that are not text are shown in different ways, and a saved figure may hold the date.
  const written = run.written
    .filter(({ path }) => !pictures?.files?.includes(path))
    .map(({ path, text }) => [path, text.replace(/\\x[\da-f]{2}|\uFFFD|\r/g, "")]);
  return [
    output,
    ending.kind,
    exitStatus,
    returned,
    value,
    args,
    raised,
    test,
    options?.detailed && [written, pictures],
  ];
}

/** A plain run for one that was to be hosted, and the reverse. */
export function swapPlainAndHosted(request: RunRequest): RunRequest {
  return { ...request, options: { ...request.options, plain: !request.options?.plain } };
}
