import type { Json } from "../support/json.js";
import type { Routine } from "./outline.js";

/** What one run of a program may use. */
export interface Limits {
  cpuSeconds: number;
  memoryMb: number;
  outputKb: number;
}

/** A text file of a submission: decoded, with `\n` line ends and a `/`-separated relative path. */
export interface TextFile {
  path: string;
  text: string;
}

/** A line of the student's own code. */
export interface Place {
  file: string;
  line: number;
  function?: string;
  /** In a time-out's trace: `line` starts the loop that was still running, and this is its last line. */
  loopEnd?: number;
}

/** Why a run ended. The first cause wins. */
export interface Ending {
  /** `finished` includes an exit with status 0. `stopped` means that the judge hung up. */
  kind: "finished" | "stopped" | "crash" | "timeout" | "output-limit" | "memory-limit";
  /** The exception, the exit status or the limit, in words. */
  detail?: string;
  /** Where the program was, innermost call last. */
  trace?: Place[];
}

/** What a program printed, and the line that was typed when it next waited for input. */
export interface Turn {
  printed: string;
  typed?: string;
}

export interface Run {
  /** Never empty. Only the last turn has nothing typed. */
  turns: Turn[];
  /** All that was printed to standard output. */
  output: string;
  /** The start of what was printed to standard error. */
  errors: string;
  ending: Ending;
  /** What the function returned. Tuples become lists; what JSON cannot hold becomes its `repr`. */
  returned?: Json;
  /** Text files that the program wrote in its folder, if its language reports them. */
  written: TextFile[];
}

/**
 * Called each time the program waits for a line, with what it printed since the last one. Return the line to
 * type, `null` for the end of input, or `undefined` to stop the program.
 */
export type Answerer = (printed: string, errors: string) => string | null | undefined;

/** A student's program, ready to run. Every run starts from a clean state. */
export interface Program {
  /** The main Python file's path, or the main Java class's qualified name. */
  readonly main: string;
  /** The source files that it was built from. */
  readonly sources: readonly TextFile[];
  /** Java only: the call graph. */
  readonly outline?: readonly Routine[];
  /** Python only: calls a function of the main file, without running the file's own tests and prompts. */
  call(name: string, args: readonly Json[]): Promise<Run>;
  /** Runs the program from the top, as at a keyboard. */
  converse(answer: Answerer): Promise<Run>;
  /** Python only: hands a request to the judge's own `driver`. */
  drive(request: Json): Promise<Run>;
}
