import { join, relative } from "node:path";
import type { Command } from "commander";
import type { Assignment } from "../core/assignment.js";
import type { Runner } from "../runner/runner.js";
import { writeAtomically } from "../support/atomic-write.js";
import { sum, unique } from "../support/lists.js";
import { UNPORTABLE } from "../support/safe-name.js";
import { listed, plural } from "../support/words.js";
import type { AutogradedAssignment } from "../workflows/packs/gradescope-results.js";
import { casesOption, courseOption } from "./options.js";
import { printLines, printWarning } from "./print.js";

interface PackFlags {
  assignment?: string;
  cases?: string;
  course?: string;
  out: string;
}

type Exporter = (assignments: Assignment[], runner: Runner, flags: PackFlags) => Promise<string[]>;

/** Adds the sub-commands of `grade export` that hand out the grader itself. */
export function addPackExportCommands(exportCommand: Command): void {
  const add = (name: string, summary: string, exporter: Exporter): Command =>
    exportCommand
      .command(name)
      .description(summary)
      .option("--assignment <id>", "only this assignment")
      .addOption(casesOption())
      .option("--out <dir>", "where it goes", "reports")
      .action((flags: PackFlags) => exportAndPrint(flags, exporter));
  add("students", "a self-check pack with the public cases, and any notebooks to hand out", exportStudents);
  add("gradescope", "an autograder zip for each assignment", exportGradescope).addOption(courseOption());
}

async function exportAndPrint(flags: PackFlags, exporter: Exporter): Promise<void> {
  const { assignment: only, cases, out } = flags;
  const { loadAssignments } = await import("../workflows/load-assignments.js");
  const { languageCalled } = await import("../languages/registry.js");
  const { openRunner } = await import("../runner/runner.js");
  const { explainWriteError } = await import("../store/write-error.js");
  const assignments = await loadAssignments(cases, only);
  const runner = await openRunner({ isTrusted: true });
  try {
    printLines(await exporter(assignments, runner, flags));
    const unstated = assignments
      .filter((each) => each.languageVersion === undefined && languageCalled(each.language).versions)
      .map(({ id }) => id);
    if (unstated.length > 0) {
      const note = `Note: set \`languageVersion\` for ${listed(unstated)}, or work that passes on one computer may not build on another.`;
      printLines([note]);
    }
  } catch (error) {
    throw explainWriteError(error, out);
  } finally {
    await runner.close();
  }
}

const exportStudents: Exporter = async (assignments, runner, flags) => {
  const { writeHandOut } = await import("../workflows/packs/hand-out.js");
  const { hasPublicCase } = await import("../workflows/packs/student-pack.js");
  // Notebooks are worth handing out even if all their tests are hidden.
  const checkable = assignments.filter((each) => !each.testNotebooks || hasPublicCase(each));
  const packLines = checkable.length > 0 ? await exportPack(checkable, runner, flags) : [];
  const folders = assignments.flatMap((each) => writeHandOut(each, flags.out) ?? []);
  const { findHiddenInputs } = await import("../runner/hidden-inputs.js");
  const keptBack = assignments.flatMap((each) => {
    const paths = findHiddenInputs(each);
    return paths.length > 0
      ? [`${each.id}: left out of supplied/, as only hidden cases use them: ${listed(paths)}`]
      : [];
  });
  for (const warning of assignments.flatMap(({ warnings = [] }) => warnings)) printWarning(warning);
  return [...keptBack, ...packLines, ...folders.map((folder) => `Hand out: ${folder}`)];
};

const exportPack: Exporter = async (assignments, runner, { out }) => {
  const { writeStudentPack } = await import("../workflows/packs/student-pack.js");
  const { driverFiles, moduleFiles } = await import("../judges/registry.js");
  const { folder, zip, unportable } = await writeStudentPack(assignments, runner, out);
  if (unportable.length > 0)
    printWarning(`not every student can unzip the pack. ${UNPORTABLE} Rename ${listed(unportable)}.`);
  const counts = assignments.map(({ id, cases }) => {
    const hidden = cases.filter((each) => each.hidden).length;
    return `${id}: ${plural(cases.length - hidden, "public case")}, and ${hidden} hidden left out`;
  });
  for (const assignment of assignments) {
    const sources = unique([...moduleFiles(assignment), ...driverFiles(assignment)]).map((path) =>
      relative(assignment.folder, path),
    );
    if (sources.length === 0) continue;
    printWarning(
      `students can read the source of the judge of ${assignment.id}, which is in the pack: ${listed(sources)}. Check that it gives away no answer.`,
    );
  }
  return [...counts, `Try it:   node ${join(folder, "grade.js")} check PATH`, `Hand out: ${zip}`];
};

const exportGradescope: Exporter = async (assignments, runner, { out, ...flags }) => {
  const { defaultCasesFolder } = await import("../config/load.js");
  const { withCourse } = await import("../config/with-course.js");
  const { loadCourse } = await import("../workflows/grade/course.js");
  const { gradescopeZip } = await import("../workflows/packs/gradescope-zip.js");
  const casesFolder = flags.cases ?? defaultCasesFolder();
  const course = loadCourse(flags.course, casesFolder, out);
  const lines: string[] = [];
  for (const assignment of course ? withCourse(assignments, course, casesFolder) : assignments) {
    const file = join(out, `${assignment.id}-autograder.zip`);
    const hasAllowances = Boolean(assignment.lateness.slipDays?.most || course?.extensions.length);
    const autograded: AutogradedAssignment = { ...assignment, hasAllowances };
    writeAtomically(file, await gradescopeZip(autograded, runner));
    if (hasAllowances)
      lines.push(
        `${assignment.id}: the autograder cannot apply slip days or standing extensions, so it leaves late penalties to staff, with a review.`,
      );
    const automatic = assignment.rubric.filter(({ from, bonus }) => from !== "staff" && !bonus);
    const points = sum(automatic.map((criterion) => criterion.points));
    lines.push(`Upload ${file}, and set the autograder's points to ${points}.`);
  }
  return [...lines, "An autograder zip holds the hidden cases and their answers. Never give it to students."];
};
