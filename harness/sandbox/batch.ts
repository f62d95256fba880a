// A batch is many runs that a host gets at once, with their typing, and does one after another. Waking the grader for
// each line and each run takes longer than most cases do.
import type { Ending, Limits } from "../core/program.js";
import type { TypeAhead } from "../core/type-ahead.js";
import type { HostProcess } from "./host-process.js";
import type { Request } from "./protocol.js";
import { type Outcome, Session } from "./session.js";
import type { Allowance } from "./watchdog.js";

const ORDINARY_ENDINGS = new Set<Ending["kind"]>(["finished", "crash", "stopped"]);

export interface BatchedRequest {
  request: Request;
  typeAhead: TypeAhead;
  /** Given whole, in place of `typeAhead`. */
  stdin?: string;
}

/**
 * Nothing unless every run ends in an ordinary way and leaves the host clean. The grader hears of a run late, so it
 * could blame the wrong one for anything else. The caller must then end the host.
 */
export function runBatchOn(
  host: HostProcess,
  batch: readonly BatchedRequest[],
  limits: Limits,
  allowance: Allowance,
): Promise<Outcome[] | undefined> {
  return new Promise((resolve) => {
    const outcomes: Outcome[] = [];
    const followNext = (): void => {
      const next = batch[outcomes.length];
      if (!next) return finish();
      const plan = { limits, allowance, answer: next.typeAhead, stdin: next.stdin };
      host.listener = new Session(host, plan, accept, () => resolve(undefined));
    };
    const accept = (outcome: Outcome): void => {
      if (!isOrdinary(outcome)) return resolve(undefined);
      outcomes.push(outcome);
      followNext();
    };
    // Standard error is another pipe, so what was printed there may still be unread for one whole turn of the loop.
    const finish = (): void => {
      const spoil = (): void => resolve(undefined);
      host.listener = { printed: spoil, message: () => undefined, exited: spoil };
      setImmediate(() => setImmediate(() => resolve(outcomes)));
    };
    followNext();
    host.send(["batch", String(batch.length)], ...batch.flatMap((each) => [typingFor(each), each.request]));
  });
}

function typingFor({ typeAhead, stdin }: BatchedRequest): Request {
  return stdin === undefined ? [typeAhead.end, ...typeAhead.lines] : ["stdin", stdin];
}

function isOrdinary({ run, reusable, wasKilled, hasStrayOutput }: Outcome): boolean {
  return ORDINARY_ENDINGS.has(run.ending.kind) && reusable && !wasKilled && !hasStrayOutput;
}
