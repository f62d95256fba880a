// The grader sends a host a random token, then one request per line: a name, and fields in base64.
// The host's standard output is the program's own output, with messages in it: NUL, the token, JSON, newline.
// A program does not know the token, so nothing that it prints can pass for a message.
// `batch` gives a number of runs, and each then takes two lines: its typing and its `run`. The typing is `stdin` with
// the text, or else `stop` or `end-of-input` with the lines that come before that. No `waiting` then gets a reply.
import type { Ending, Place, Run, WrittenFile } from "../core/program.js";
import type { StackSamples } from "./stack-samples.js";

export interface BuildProblem extends Place {
  message: string;
  /** From 1, in characters. */
  column?: number;
}

/** The fields of a `Run` that a host fills in itself, in its `ending` message. */
export const REPORTED = [
  "returned",
  "value",
  "args",
  "pictures",
  "raised",
  "missing",
  "doubt",
  "test",
  "tests",
  "exitStatus",
  "usedChance",
  "unscriptedDraw",
  "seeding",
  "coverage",
] as const;
export type Reported = Pick<Run, (typeof REPORTED)[number]>;

export type Message =
  | { type: "loaded"; problems: BuildProblem[]; compiledTests?: Record<string, string> }
  /** The reply is `line`, `stdin`, `end-of-input` or `stop`. A peek only asks whether there is a `stdin`, or is told `not-yet`. */
  | { type: "waiting"; isPeek?: boolean }
  | { type: "alive" }
  | { type: "errors"; text: string }
  | ({ type: "ending"; cpuSeconds?: number; samples?: StackSamples } & Ending & Reported)
  /** A host that holds its output back says how much it has passed on, since a program can print past it. */
  | { type: "done"; status: number; reusable: boolean; written?: WrittenFile[]; printedBytes?: number }
  | { type: "failed"; text: string }
  | { type: "summarised"; files: unknown }
  | { type: "compiled"; result: unknown };

export type Request = readonly [name: string, ...fields: (string | Uint8Array)[]];

export function encodeRequest([name, ...fields]: Request): string {
  return `${[name, ...fields.map((field) => Buffer.from(field).toString("base64"))].join(" ")}\n`;
}

const NEWLINE = 10;

/** Splits a host's standard output into the program's bytes and the host's messages. */
export class MessageReader {
  readonly #mark: Buffer;
  #held: Buffer = Buffer.alloc(0);

  constructor(token: string) {
    this.#mark = Buffer.from(`\0${token}`);
  }

  /** The size of a message that is not yet complete. */
  get heldBytes(): number {
    return this.#held.length;
  }

  *read(chunk: Buffer): Generator<Buffer | Message> {
    this.#held = this.#held.length === 0 ? chunk : Buffer.concat([this.#held, chunk]);
    for (;;) {
      const start = this.#held.indexOf(this.#mark);
      const printed = this.#take(start < 0 ? this.#partialMarkStart() : start);
      if (printed.length > 0) yield printed;
      const end = start < 0 ? -1 : this.#held.indexOf(NEWLINE);
      if (end < 0) return;
      const message = parse(this.#take(end + 1).toString("utf8", this.#mark.length));
      if (message) yield message;
    }
  }

  #take(length: number): Buffer {
    const taken = this.#held.subarray(0, length);
    this.#held = this.#held.subarray(length);
    return taken;
  }

  /** A chunk may end in the middle of the mark. */
  #partialMarkStart(): number {
    const start = this.#held.lastIndexOf(0);
    const tail = this.#held.subarray(Math.max(0, start));
    return start >= 0 && tail.equals(this.#mark.subarray(0, tail.length)) ? start : this.#held.length;
  }
}

/** A message that another thread printed into is dropped; the run then ends as a crash or a time-out. */
function parse(text: string): Message | undefined {
  try {
    return JSON.parse(text) as Message;
  } catch {
    return undefined;
  }
}
