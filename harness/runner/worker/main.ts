// The entry point of a judge's worker thread.
import { readlinkSync } from "node:fs";
import { basename } from "node:path";
import { type MessagePort, parentPort } from "node:worker_threads";
import { createBirpc } from "birpc";
import { errorMessage } from "../../support/errors.js";
import { judgeSteps } from "./judge-steps.js";
import type { MainCalls, Served, WorkerCalls } from "./protocol.js";

if (!parentPort) throw new Error("This module runs only as a worker thread.");
parentPort.on("message", serve);

function serve(port: MessagePort): void {
  const steps = judgeSteps((number, request) => main.run(number, request));
  const main = createBirpc<MainCalls, Served<WorkerCalls>>(steps, {
    post: (message) => port.postMessage(message),
    on: (listener) => port.on("message", listener),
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
