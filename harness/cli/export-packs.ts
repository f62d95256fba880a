import { join } from "node:path";
import type { Command } from "commander";
import type { Suite } from "../core/assignment.js";
import type { Examiner } from "../runner/runner.js";
import { writeAtomically } from "../support/atomic-write.js";
import { sum } from "../support/lists.js";
import { printable } from "../support/printable.js";
import { plural } from "../support/words.js";
import { casesOption } from "./options.js";

interface Flags {
  assignment?: string;
  cases?: string;
  out: string;
}

type Exporter = (suites: Suite[], examiner: Examiner, out: string) => Promise<string[]>;

/** Adds the sub-commands of `grade export` that hand out the grader itself. */
export function register(exportCommand: Command): void {
  const add = (name: string, summary: string, exporter: Exporter): Command =>
    exportCommand
      .command(name)
      .description(summary)
      .option("--assignment <id>", "only this assignment")
      .addOption(casesOption())
      .option("--out <dir>", "where it goes", "reports")
      .action((flags: Flags) => run(flags, exporter));
  add("students", "a self-check pack with the public cases", exportStudents);
  add("gradescope", "an autograder zip for each assignment", exportGradescope);
}

async function run({ assignment, cases, out }: Flags, exporter: Exporter): Promise<void> {
  const { defaultCasesFolder, loadSuites } = await import("../config/load.js");
  const { openExaminer } = await import("../runner/runner.js");
  const { explainWriteError } = await import("../store/write-error.js");
  const suites = await loadSuites(cases ?? defaultCasesFolder(), assignment);
  const examiner = await openExaminer();
  try {
    for (const line of await exporter(suites, examiner, out)) process.stdout.write(`${printable(line)}\n`);
  } catch (error) {
    throw explainWriteError(error, out);
  } finally {
    await examiner.close();
  }
}

const exportStudents: Exporter = async (suites, examiner, out) => {
  const { writeStudentPack } = await import("../workflows/packs/student-pack.js");
  const { folder, zip } = await writeStudentPack(suites, examiner, out);
  const counts = suites.map(({ id, cases }) => {
    const hidden = cases.filter((each) => each.hidden).length;
    return `${id}: ${plural(cases.length - hidden, "public case")}, and ${hidden} hidden left out`;
  });
  return [...counts, `Try it:   node ${join(folder, "grade.js")} check PATH`, `Hand out: ${zip}`];
};

const exportGradescope: Exporter = async (suites, examiner, out) => {
  const { gradescopeZip } = await import("../workflows/packs/gradescope-zip.js");
  const lines: string[] = [];
  for (const suite of suites) {
    const file = join(out, `${suite.id}-autograder.zip`);
    writeAtomically(file, await gradescopeZip(suite, examiner));
    const points = sum(
      suite.rubric.filter(({ from }) => from !== "staff").map((criterion) => criterion.points),
    );
    lines.push(`Upload ${file}, and set the autograder's points to ${points}.`);
  }
  return [...lines, "An autograder zip holds the hidden cases and their answers. Never give it to students."];
};
