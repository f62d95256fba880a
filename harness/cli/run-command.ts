import { constants } from "node:os";
import { type Command, CommanderError } from "commander";
import { codeOf, InputError, messageOf } from "../support/errors.js";
import { printable } from "../support/printable.js";

const SIGNALLED = 128;
const BAD_INPUT = 2;
const GRADER_FAILED = 3;

/** The one error boundary: whatever a command throws becomes a message and an exit status. */
export async function runCommand(program: Command): Promise<void> {
  // `grade … | head` closes the pipe early, which is no failure.
  process.stdout.on("error", (error) => {
    if (codeOf(error) !== "EPIPE") throw error;
  });
  process.on("uncaughtException", (error) => process.exit(report(error)));
  // A signal's default action would skip the exit handlers that end the hosts and remove their scratch folders.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => process.exit(SIGNALLED + constants.signals[signal]));
  }
  try {
    await program.parseAsync();
  } catch (error) {
    process.exitCode = report(error);
  }
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
  const say = (text: string): boolean =>
    process.stderr.write(
      `${text
        .split("\n")
        .map((line) => printable(line))
        .join("\n")}\n`,
    );
  if (error instanceof InputError) {
    say(error.message);
    return BAD_INPUT;
  }
  say(`The grader failed, through no fault of any student: ${messageOf(error)}`);
  if (error instanceof Error && codeOf(error) === undefined) say(error.stack ?? "");
  return GRADER_FAILED;
}
