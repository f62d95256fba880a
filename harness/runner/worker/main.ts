// The entry point of a judge's worker thread.
import { readlinkSync } from "node:fs";
import { basename } from "node:path";
import { type MessagePort, parentPort } from "node:worker_threads";
import { createBirpc } from "birpc";
import { errorMessage } from "../../support/errors.js";
import { bundleMessages } from "./bundled-messages.js";
import { judgeSteps } from "./judge-steps.js";
import type { MainCalls, Served, WorkerCalls } from "./protocol.js";

if (!parentPort) throw new Error("This module runs only as a worker thread.");
parentPort.on("message", serve);

function serve(port: MessagePort): void {
  // An instructor's judge gets one call at a time, and an answer of its that cannot be sent must fail that call.
  let bundles = false;
  port.on("message", (messages: unknown[]) => (bundles = messages.length > 1));
  const steps = judgeSteps((number, request) => main.run(number, request));
  const main = createBirpc<MainCalls, Served<WorkerCalls>>(steps, {
    ...bundleMessages(
      port,
      () => bundles,
      () => process.exit(1),
    ),
    timeout: -1,
    // A judge may throw a value that cannot be sent to another thread.
    resolver:
      (_, step) =>
      async (...args: unknown[]) => {
        try {
          return await step(...args);
        } catch (error) {
          throw new Error(errorMessage(error));
        }
      },
  });
  void main.started(threadId());
}

function threadId(): number | undefined {
  try {
    return Number(basename(readlinkSync("/proc/thread-self")));
  } catch {
    return undefined;
  }
}
