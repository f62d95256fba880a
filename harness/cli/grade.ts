import { existsSync } from "node:fs";
import type { Command } from "commander";
import type { Owner } from "../report/paths.js";
import { InputError } from "../support/errors.js";
import { nearest } from "../support/nearest.js";
import type { GradeOptions, Progress } from "../workflows/grade/grade.js";
import { casesOption, collect, courseOption, markingOption, sandboxOption, wholeNumber } from "./options.js";
import { tuneV8 } from "./tune-v8.js";

export type RunFlags = Omit<GradeOptions, "inputs"> & { out: string };

export function addRunCommand(program: Command): void {
  const run = program
    .command("run", { isDefault: true })
    .summary("mark a class; `run` may be left out")
    .description("Marks a class and writes its reports.")
    .argument("[folder|zip...]", "LMS downloads, or folders with a folder or zip for each student");
  addRunOptions(run).action(async (inputs: string[], flags: RunFlags) => {
    if (inputs.length === 0) program.help({ error: true });
    refuseMisspeltCommand(inputs[0]!, program);
    await markClass(inputs, flags);
  });

  program.usage("<folder|zip>... [options]\n       grade <command> [options]").addHelpText("after", () => {
    const options = /^Options:\n([^]*?)\n +-h, --help/m.exec(run.helpInformation())?.[1];
    return `\nOptions for marking a class:\n${options}`;
  });
}

export function addRunOptions(command: Command): Command {
  return command
    .option("--assignment <id>", "the assignment, if not the one that the files show")
    .addOption(casesOption())
    .addOption(courseOption())
    .option("--out <dir>", "where reports and the cache go", "reports")
    .option("--jobs <n>", "how many submissions to mark at once (default: cores + 1)", wholeNumber)
    .option(
      "--only <student>",
      "mark only this id or name, and keep the others' results; repeatable",
      collect,
    )
    .option("--due <time>", 'the due time, as in "2026-10-05 23:59"')
    .option("--roster <file>", "the LMS's grade export")
    .option(
      "--teams <file>",
      "for group work, a sheet of who is in which team; `none` if students worked alone",
    )
    .option("--marks <file>", "a sheet of staff marks; repeatable", collect)
    .addOption(markingOption())
    .option("--forget", "go on without students, sheets or decisions that an earlier run had")
    .option("--past <folder|zip>", "a past class to compare with for copying; repeatable", collect)
    .option("--repair", "also search for small edits that mend wrong answers")
    .option("--no-cache", "neither read nor write cached results")
    .option("--fresh", "start a new process for every case")
    .addOption(sandboxOption());
}

/** `complete` may fill in the options that were not typed. */
export async function markClass(
  inputs: string[],
  flags: RunFlags,
  complete: (typed: GradeOptions & RunFlags) => GradeOptions = (typed) => typed,
): Promise<void> {
  tuneV8();
  // A first run is sure to need a judge's thread, which can load while this one does.
  if (!existsSync(flags.out)) (await import("../runner/worker/thread-pool.js")).startSpareThread([]);
  const [{ grade }, { showProgress }, { summarise }] = await Promise.all([
    import("../workflows/grade/grade.js"),
    import("./progress.js"),
    import("./summary.js"),
  ]);
  // A shell turns `--marks marks/*.csv` into one --marks and further inputs.
  const isSheet = (path: string): boolean => flags.marks !== undefined && /\.[ct]sv$/i.test(path);
  const marks = [...(flags.marks ?? []), ...inputs.filter(isSheet)];
  const { onWarning, finish, ...view } = await showProgress(process.stderr);
  const markedNow: Owner[] = [];
  const onProgress = (progress: Progress): void => {
    if (progress.latest) markedNow.push(progress.latest);
    view.onProgress(progress);
  };
  const options = { ...flags, inputs: inputs.filter((path) => !isSheet(path)), marks, onProgress, onWarning };
  const results = await grade(complete(options)).finally(finish);
  process.stdout.write(summarise(results, markedNow, flags.out, performance.now() / 1000));
}

function refuseMisspeltCommand(first: string, program: Command): void {
  const names = program.commands.map((command) => command.name());
  const meant = /^[a-z]+$/.test(first) && !existsSync(first) && nearest(first, names);
  if (meant)
    throw new InputError(`There is no folder or command "${first}" here. Did you mean \`grade ${meant}\`?`);
}
