import { StringDecoder } from "node:string_decoder";
import type { Answerer, Ending, Limits, Run, Turn, WrittenFile } from "../core/program.js";
import type { Read, TypeAhead } from "../core/type-ahead.js";
import { signalName } from "./child.js";
import type { HostListener, HostProcess } from "./host-process.js";
import { type Message, REPORTED, type Reported, type Request } from "./protocol.js";
import type { StackSamples } from "./stack-samples.js";
import { type Allowance, Watchdog } from "./watchdog.js";

const MAX_TURNS_IN_RUN = 2000;
const MAX_ERROR_OUTPUT_KEPT = 4000;
/** A host stops a flood of output itself, and says where it was. One that sends this much more has failed to. */
const MAX_EXCESS_OUTPUT_BYTES = 256 << 10;

/** Gives the line to type, as an `Answerer` does, but may take its time: the judge is in another thread. */
export type Typist = (...args: Parameters<Answerer>) => ReturnType<Answerer> | Promise<ReturnType<Answerer>>;

export interface Outcome {
  run: Run;
  cpuSeconds: number;
  reusable: boolean;
  /** It ended on a signal that neither the grader sent nor the program earned, so the machine may be to blame. */
  wasKilled: boolean;
  /** From a run that was stopped at a limit. `Build.explainHang` makes a trace of them. */
  samples?: StackSamples;
  /** Of a run whose lines were typed ahead. */
  reads?: Read[];
  /** Something was printed past the host, on either stream, so in a batch it may belong to another run. */
  hasStrayOutput?: boolean;
}

export interface SessionPlan {
  /** Absent for a plain run, which needs no word to start. */
  request?: Request;
  limits: Limits;
  allowance: Allowance;
  /** Who types, or what the host has been told to type. */
  answer: Typist | TypeAhead;
  /** Given whole at the first read, in place of asking `answer`. */
  stdin?: string;
  /** See `PlainCommand.crashBySignal`. */
  crashBySignal?(signal: string): string | undefined;
}

/** Follows one run on a host, from the request to the moment that the host is ready for another. */
export function runOn(host: HostProcess, plan: SessionPlan): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    host.listener = new Session(host, plan, resolve, reject);
    if (plan.request) host.send(plan.request);
  });
}

export class Session implements HostListener {
  readonly #watchdog: Watchdog;
  readonly #decoder = new StringDecoder("utf8");
  #turn: Turn = { printed: "" };
  readonly #turns: Turn[] = [this.#turn];
  #errors = "";
  #newErrors = "";
  #bytes = 0;
  #outputBytes = 0;
  #hasStrayOutput = false;
  readonly #reads: Read[] = [];
  #ending: Ending | undefined;
  #reported: Reported = {};
  #samples: StackSamples | undefined;
  #cpuSeconds = 0;
  #killed = false;

  constructor(
    private readonly host: HostProcess,
    private readonly plan: SessionPlan,
    private readonly resolve: (outcome: Outcome) => void,
    private readonly reject: (error: unknown) => void,
  ) {
    this.#watchdog = new Watchdog(host, plan.allowance, (ending) => this.#kill(ending));
  }

  printed(bytes: Buffer, stream: "output" | "errors"): void {
    if (stream === "output") this.#outputBytes += bytes.length;
    else this.#hasStrayOutput = true;
    this.#keep(bytes, stream);
  }

  message(message: Message): void {
    switch (message.type) {
      case "waiting":
        return this.#giveInput(message.isPeek === true);
      case "errors":
        return this.#keep(Buffer.from(message.text), "errors");
      case "ending": {
        const { kind, detail, trace } = message;
        if (!this.#ending) this.#samples = message.samples;
        this.#ending ??= { kind, ...(detail && { detail }), ...(trace?.length && { trace }) };
        this.#reported = Object.fromEntries(
          REPORTED.flatMap((key) => (message[key] === undefined ? [] : [[key, message[key]]])),
        );
        this.#cpuSeconds = message.cpuSeconds ?? 0;
        return;
      }
      case "done":
        this.#hasStrayOutput ||= (message.printedBytes ?? this.#outputBytes) !== this.#outputBytes;
        return this.#finish({ status: message.status }, message.reusable, message.written);
      case "failed":
        return this.#fail(new Error(`the host failed: ${message.text}`));
      default:
    }
  }

  exited(status: number, signal: string | undefined): void {
    this.#finish({ status, signal }, false);
  }

  #keep(bytes: Buffer, stream: "output" | "errors"): void {
    const maxBytes = this.plan.limits.outputKb * 1024;
    if (this.#bytes <= maxBytes && stream === "output") this.#turn.printed += this.#decoder.write(bytes);
    if (stream === "errors") this.#noteErrors(bytes.toString());
    this.#bytes += bytes.length;
    if (this.#bytes > maxBytes + MAX_EXCESS_OUTPUT_BYTES) this.#kill({ kind: "output-limit" });
  }

  #noteErrors(text: string): void {
    this.#errors = (this.#errors + text).slice(0, MAX_ERROR_OUTPUT_KEPT);
    this.#newErrors = (this.#newErrors + text).slice(0, MAX_ERROR_OUTPUT_KEPT);
  }

  #giveInput(isPeek: boolean): void {
    const { stdin, answer } = this.plan;
    if (stdin !== undefined || isPeek) {
      if (typeof answer === "function") this.host.send(stdin === undefined ? ["not-yet"] : ["stdin", stdin]);
      return;
    }
    if (this.#ending) return;
    if (this.#turns.length > MAX_TURNS_IN_RUN)
      return this.#kill({ kind: "timeout", detail: "it kept asking for input" });
    const read = { printed: this.#turn.printed, errors: this.#newErrors };
    this.#newErrors = "";
    if (typeof answer === "function") return void this.#type(answer, read);
    const line = answer.lines[this.#reads.push(read) - 1];
    if (line !== undefined) this.#endTurn(line);
  }

  #endTurn(typed: string): void {
    this.#turn.typed = typed;
    this.#turns.push((this.#turn = { printed: "" }));
  }

  async #type(typist: Typist, { printed, errors }: Read): Promise<void> {
    this.#watchdog.pause();
    try {
      const line = await typist(printed, errors);
      // Another of the program's threads may have ended the run meanwhile.
      if (this.host.listener !== this) return;
      this.#watchdog.resume();
      if (typeof line !== "string") return this.host.send([line === null ? "end-of-input" : "stop"]);
      this.#endTurn(line);
      this.host.send(["line", line]);
    } catch (error) {
      if (this.host.listener === this) this.#fail(error);
    }
  }

  #kill(ending: Ending): void {
    this.#ending ??= ending;
    this.#killed = true;
    void this.host.kill();
  }

  #fail(error: unknown): void {
    this.#detach();
    this.reject(error);
  }

  #detach(): void {
    this.#watchdog.stop();
    this.host.listener = undefined;
  }

  #finish(exit: Exit, reusable: boolean, written: WrittenFile[] = []): void {
    this.#detach();
    const { ending: exitEnding, wasKilled } = readExit(exit, this.plan);
    const flooded = this.#bytes > this.plan.limits.outputKb * 1024 && this.#ending?.kind !== "output-limit";
    const ending = addLimitDetail(
      flooded ? { kind: "output-limit" } : (this.#ending ?? exitEnding),
      this.plan.limits,
    );
    const turns = this.#turns.map((turn) => ({ ...turn, printed: turn.printed.replaceAll("\r\n", "\n") }));
    const output = turns.map((turn) => turn.printed).join("");

    const run: Run = { turns, output, errors: this.#errors, ending, written, ...this.#reported };
    // On Windows the runtime adds the `\r`, and not the program.
    if (process.platform !== "win32" && this.#turns.some(({ printed }) => printed.includes("\r\n")))
      run.printedCrLf = true;
    this.resolve({
      run,
      cpuSeconds: this.#cpuSeconds,
      reusable: reusable && !this.#killed,
      wasKilled: !this.#ending && wasKilled,
      samples: flooded ? undefined : this.#samples,
      reads: this.#reads,
      hasStrayOutput: this.#hasStrayOutput,
    });
  }
}

interface Exit {
  status: number;
  signal?: string;
}

/** A host gives a signal as a negative status, and the sandbox as 128 more than its number. */
function readExit({ status, signal }: Exit, plan: SessionPlan): { ending: Ending; wasKilled: boolean } {
  if (status === 0) return { ending: { kind: "finished" }, wasKilled: false };
  const number = status > 128 && status < 160 ? status - 128 : -status;
  if (!signal && number < 0)
    return { ending: { kind: "crash", detail: `exit status ${status}` }, wasKilled: false };
  const earned = plan.crashBySignal?.(signal ?? signalName(number) ?? "");
  return { ending: { kind: "crash", detail: earned ?? `signal ${signal ?? number}` }, wasKilled: !earned };
}

function addLimitDetail(ending: Ending, { cpuSeconds, memoryMb, outputKb }: Limits): Ending {
  const details: Partial<Record<Ending["kind"], string>> = {
    timeout: `it used more than ${cpuSeconds} s of processor time`,
    "memory-limit": `it used more than ${memoryMb} MB of memory`,
    "output-limit": `it printed more than ${outputKb} KB`,
  };
  const detail = ending.detail ?? details[ending.kind];
  return detail === undefined ? ending : { ...ending, detail };
}
