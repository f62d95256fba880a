import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { messageOf } from "../harness/support/errors.js";
import { type BundledId, ASSIGNMENTS } from "./bases.js";
import { LAB_ROWS, type LabRow, measureLab } from "./lab-rows.js";
import { describeMachine } from "./machine.js";
import { measure, type Row, type RowName, ROWS } from "./rows.js";

interface Options {
  size: number;
  sample: number;
  jobs: number;
  only?: (RowName | LabRow)[];
  assignment?: BundledId;
  skipScale?: boolean;
  keep?: string;
}

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1.");
  return Number(text);
}

function print(line: string): void {
  process.stdout.write(`${line}\n`);
}

function printRow(assignment: string, row: Row): void {
  const verdict = row.met === undefined ? "not measured" : row.met ? "met" : "**missed**";
  print(`| ${[assignment, row.measure, row.target, row.result, verdict].join(" | ")} |`);
}

const options = new Command("npm run bench --")
  .description("Times the grader on generated classes, beside a loop that starts one process per case.")
  .option(
    "--size <n>",
    "submissions per assignment; the scale and page rows take ten times as many",
    count,
    200,
  )
  .option("--sample <n>", "submissions that the plain loop is timed on", count, 24)
  .option(
    "--jobs <n>",
    "submissions at a time; by default, one per core for the loop and the usual number for the grader",
    count,
    availableParallelism(),
  )
  .addOption(new Option("--only <rows...>", "measure only these rows").choices([...ROWS, ...LAB_ROWS]))
  .addOption(new Option("--assignment <id>", "measure only this assignment").choices(ASSIGNMENTS))
  .option("--skip-scale", "leave out the large class, which takes minutes")
  .option("--keep <dir>", "keep the classes and their reports, in a new folder under this one")
  .parse()
  .opts<Options>();

const rows = ROWS.filter(
  (row) => (options.only?.includes(row) ?? true) && !(options.skipScale && row === "scale"),
);
const labs = LAB_ROWS.filter((row) => options.only?.includes(row) ?? !options.assignment);
const parent = resolve(options.keep ?? tmpdir());
mkdirSync(parent, { recursive: true });
// Always a new folder, so that a first run never finds a cache.
const scratch = mkdtempSync(join(parent, "gridmark-bench-"));
process.on("exit", () => {
  if (options.keep) print(`\nThe classes and reports are in ${scratch}`);
  else rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
process.on("SIGINT", () => process.exit(130));

try {
  print(`${await describeMachine(options.jobs)}\n`);
  print("| Assignment | Measure | Target | Result | Verdict |\n|---|---|---|---|---|");
  for (const assignment of options.assignment ? [options.assignment] : ASSIGNMENTS) {
    for await (const row of measure(assignment, rows, { ...options, scratch })) {
      printRow(assignment, row);
    }
  }
  for (const lab of labs) printRow(lab, await measureLab(lab, { ...options, scratch }));
  if (rows.includes("first")) {
    const sample = Math.min(options.sample, options.size);
    print(
      `\nTimes are wall-clock. The plain loop was timed on ${sample} submissions and scaled to the class.`,
    );
  }
} catch (error) {
  process.stderr.write(`${messageOf(error)}\n`);
  process.exitCode = 1;
}
