import type { Routine } from "../core/outline.js";
import type { Ending, Limits, Place, Run, RunOptions, TextFile } from "../core/program.js";
import type { TypeAhead } from "../core/type-ahead.js";
import type { Json } from "../support/json.js";
import type { HostProcess } from "./host-process.js";
import type { Launcher } from "./launcher.js";
import type { ScratchFile } from "./private-folder.js";
import type { BuildProblem, Request } from "./protocol.js";
import type { Outcome, Typist } from "./session.js";
import type { StackSamples } from "./stack-samples.js";

export type { ScratchFile };

export interface BuildOrder {
  /** The main file or class that the handout names. */
  main: string;
  /** What the assignment states. A newer runtime refuses what that version lacks, as far as it can tell. */
  languageVersion?: string;
  compilerFlags?: readonly string[];
  /** See `Assignment.packages`. */
  packages?: readonly string[];
  texts: readonly TextFile[];
  /** Every file that the program may read. */
  files: readonly ScratchFile[];
  limits: Limits;
  driver?: string;
  /** Laid over the working folder. One replaces the student's file, or class, of the same name. */
  supplied: readonly ScratchFile[];
  /** The instructor's `tests/` folder, by path from it. Only a run of a test may see these. */
  tests: readonly ScratchFile[];
  /** See `Assignment.modelFiles`. */
  modelFiles?: readonly string[];
  /** See `Assignment.modelTypes`. */
  modelTypes?: readonly string[];
  /** Absolute paths of the assignment's libraries. */
  libraries: readonly string[];
  /** The requests that the cases will make, if the judge can tell, so that a compiler can do them in one go. */
  upcoming: readonly RunRequest[];
  /** Set for the model solution, which does those in plain runs too. */
  expectsPlainRuns?: boolean;
  /** Set if an error in any imported file is to be a problem of the build. See `Capabilities.buildsOnlyMain`. */
  checksImports?: boolean;
  /** Set if requests may have `stepLimit`. */
  countsSteps?: boolean;
  /** Gives the warm host of another copy of the same submission, if there is one to spare. */
  takeHost?: () => HostProcess | undefined;
}

/** What is known of a program before it runs. */
export interface BuildFacts {
  main: string;
  /** Set when the program had to be found under another name than the handout's. */
  foundAs?: string;
  sourcePaths: string[];
  /** Empty if it builds. */
  problems: BuildProblem[];
  /** Set if the problems come from a feature that this runtime is too old for. It says which, and what to install. */
  needsNewer?: string;
  outline?: Routine[];
  /** Choices that the grader had to make, and a person should confirm. */
  doubts: string[];
}

interface RunSettings {
  options?: RunOptions;
  /** The run reports its coverage, and ends as a time-out after this many steps. */
  stepLimit?: number;
  /** A plain run gets no extra time to start, so that it cannot pass a program that is only slow. */
  countsStartUp?: boolean;
  /** Another run of the same case needs a host, so a fresh one stands in for the plain run of this one too. */
  needsHost?: boolean;
  /** The run may report a `memoryError`. See `Capabilities.checksMemory`. */
  checksMemory?: boolean;
}

export type RunRequest = RunSettings &
  /** `job` and what the run returns are private to the language's `Screen`. `requests` are the runs that it repeats. */
  (
    | { kind: "screen"; requests: readonly RunRequest[]; job: Record<string, Json> }
    | { kind: "converse" }
    | { kind: "call"; name: string; args: readonly Json[] }
    /** With `showsAll`, what the earlier statements print is output too. */
    | { kind: "evaluate"; source: string; showsAll?: boolean }
    /** `cells` is set by `Build.run`, for a run of a whole notebook that answers all of its tests. */
    | { kind: "test"; file: string; id: string; cells?: Json }
    | { kind: "list-tests"; file: string }
    | { kind: "drive"; request: Json }
  );

/** What an instructor would type to run the program, or its tests, by hand. */
export interface PlainCommand {
  launcher: Launcher;
  /** The program's folder, less the request's `absent` files. The case's own `files` are laid over it. */
  files: readonly ScratchFile[];
  /** Where it runs, from that folder. */
  cwd: string;
  /** A path, or one of `files`. Default: the runtime's. */
  executable?: string | ScratchFile;
  args: readonly string[];
  env?: Record<string, string>;
  /**
   * Set for a test runner, which reads a token and then these as a host does, sends one `ending` message, and exits.
   * Without it, standard input is the case's.
   */
  requests?: readonly Request[];
  /** What the runtime and the test framework may use on top of the program's limits. */
  overhead: { cpuSeconds: number; memoryMb: number };
  /**
   * The crash that standard error tells of, after an exit status other than 0. Nothing if the program chose that
   * status. `folder` is the program's folder, as it saw it.
   */
  crashIn?(errors: string, folder: string): Ending | undefined;
  /** The detail of a crash, if a program can earn this signal itself. Any other is taken to be the machine's doing. */
  crashBySignal?: (signal: string) => string | undefined;
  /** Reads what the language's own code put into the run, such as a value in its output. */
  interpret?(run: Run): Run;
}

export type StartRun = (task: RunRequest, limits: Limits, seed: number) => Promise<Outcome>;

/** A program that is ready to run. */
export interface Build {
  facts: BuildFacts;
  /**
   * The plain run of a task: a new process of the real runtime and test framework. Nothing if only a host can do the
   * task. The answer is a finished `Run` if there is nothing to start, as when a case's own code does not compile.
   * `seed` is for whatever chance the program draws on.
   */
  plain(task: RunRequest, limits: Limits, seed: number): Promise<PlainCommand | Run | undefined>;
  /** Set where a task is not simply one run. It may `start` several, or answer from an earlier one. */
  run?(task: RunRequest, limits: Limits, seed: number, start: StartRun): Promise<Outcome>;
  /** Without one, every run is a plain run. */
  host?: Host;
  /** Maps a file's name in a stack trace to its path in the submission, if the two differ. */
  pathOf?(traceName: string): string;
  /** The trace of a run whose host sampled its stack. */
  explainHang?(samples: StackSamples): Promise<Place[]>;
}

/** One run of a batch. See batch.ts. */
export interface BatchedTask {
  task: RunRequest;
  typeAhead: TypeAhead;
  seed: number;
}

/** Gives the same answers as a plain run, but faster, and sees when the program waits for a line. */
export interface Host {
  run(task: RunRequest, answer: Typist, limits: Limits, seed: number): Promise<Outcome>;
  /** An outcome for each task, or nothing if any of them has to be run alone. */
  runBatch?: (tasks: readonly BatchedTask[], limits: Limits) => Promise<Outcome[] | undefined>;
  /** Ends its processes. The next run starts new ones. */
  stop(): Promise<void>;
  /** Hands over a warm process, for an edited copy of the program. See `BuildOrder.takeHost`. */
  release?(): HostProcess | undefined;
}

export interface Toolchain {
  /** Part of every cache key. */
  version: string;
  /** The runtime's version, as an assignment would state it, if the language has `versions`. */
  languageVersion?: string;
  /** Nothing if the files hold no program. */
  build(order: BuildOrder): Promise<Build | undefined>;
  close(): Promise<void>;
}
