import { type Command, Option } from "commander";
import type { Exported, ExportOptions, Target } from "../report/lms/export.js";
import { printable } from "../support/printable.js";
import { plural } from "../support/words.js";
import { markingOption } from "./options.js";

const TITLES: Record<Target, string> = {
  d2l: "D2L Brightspace",
  canvas: "Canvas",
  moodle: "Moodle",
  blackboard: "Blackboard",
};

/** Adds a sub-command of `grade export` for each LMS. */
export function register(exportCommand: Command): void {
  for (const [target, title] of Object.entries(TITLES) as [Target, string][]) {
    exportCommand
      .command(target)
      .summary(`the gradebook file and feedback zip for ${title}`)
      .description(
        `Writes the gradebook file and feedback zip for ${title}. Students with pending points, an open review or a hold are left out.`,
      )
      .option("--out <dir>", "the reports of the run to export", "reports")
      .option("--roster <file>", "the LMS's grade export (default: the one that the run used)")
      .option("--assignment <id>", "which assignment, if the folder has several")
      .option("--column <name>", "the grade column, if the roster has several")
      .addOption(
        new Option("--missing <mark>", "what non-submitters get").choices(["skip", "zero"]).default("skip"),
      )
      .option("--changed", "only those whose mark or feedback has changed since the last export")
      .addOption(markingOption())
      .option("--to <dir>", "where the files go (default: upload, in the reports folder)")
      .action(async (options: ExportOptions) => {
        const { exportToLms } = await import("../report/lms/export.js");
        const exported = await exportToLms(target, options);
        for (const warning of exported.warnings) process.stderr.write(`Warning: ${printable(warning)}\n`);
        const { changeLines } = await import("./summary.js");
        for (const line of [...changeLines(exported.changed, Infinity), ...linesOf(exported)])
          process.stdout.write(`${printable(line)}\n`);
      });
  }
}

function linesOf({ column, marks, zeros, leftOut, gradesFile, feedbackFile }: Exported): string[] {
  const zeroed = zeros > 0 ? `, and zero for ${plural(zeros, "student")} who handed in nothing` : "";
  return [
    ...(leftOut.length > 0 ? [`Left out (${leftOut.length}):`] : []),
    ...leftOut.map(
      ({ student, name, reason }) => `  ${name}${name === student ? "" : ` (${student})`}: ${reason}`,
    ),
    `${plural(marks, "mark")} for "${column}"${zeroed}. Importing can publish them at once.`,
    `Grades:   ${gradesFile}`,
    ...(feedbackFile ? [`Feedback: ${feedbackFile}`] : []),
  ];
}
