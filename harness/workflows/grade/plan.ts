import { resolve } from "node:path";
import { defaultCasesFolder } from "../../config/load.js";
import type { Assignment } from "../../core/assignment.js";
import type { StaffMarks } from "../../core/staff-marks.js";
import type { Submission, Unmarked } from "../../core/submission.js";
import { type Choice, chooseWork } from "../../intake/choose-work.js";
import { takeIn } from "../../intake/intake.js";
import { readRoster } from "../../intake/roster/roster.js";
import { type Dependencies, dependenciesOf, judgementKey } from "../../runner/dependencies.js";
import type { RunRecord } from "../../store/last-run.js";
import { readMarksSheet } from "../../store/marks-sheet/columns.js";
import { describe, Directory } from "../../store/marks-sheet/directory.js";
import { combine, unreadIn } from "../../store/marks-sheet/read-marks.js";
import { digest } from "../../support/digest.js";
import { InputError } from "../../support/errors.js";
import { unique } from "../../support/lists.js";
import { listed } from "../../support/words.js";
import { loadAssignments } from "../load-assignments.js";
import { enrol, type Enrolled, type Enrolment } from "./enrol.js";
import { checkOptions, type GradeOptions, refuseSharedDue, withDue } from "./options.js";
import { refuseOtherAssignment } from "./other-assignment.js";

/** One student's work, ready to be judged. */
export interface Task extends Enrolled {
  assignment: Assignment;
  staff: StaffMarks;
  choice: Choice;
  submission: Submission;
  /** What a judgement of this work depends on today. */
  judgementKey: string;
  /** False for those whom `--only` leaves out. */
  selected: boolean;
}

export interface Plan extends Omit<Enrolment, "students"> {
  /** Those that have submissions. */
  assignments: Assignment[];
  /** By assignment, then by name. */
  tasks: Task[];
  unmarked: Unmarked[];
  warnings: string[];
  sources: Pick<RunRecord, "roster" | "marks">;
}

/** Reads and checks all input. It runs no student's program and writes no report. */
export async function planRun(options: GradeOptions, out: string): Promise<Plan> {
  checkOptions(options);
  const casesFolder = options.cases ?? defaultCasesFolder();
  const assignments = withDue(
    await loadAssignments(casesFolder, options.assignment, options.sandbox),
    options.due,
  );
  if (options.assignment === undefined) {
    for (const input of options.inputs) refuseOtherAssignment(input, assignments, casesFolder);
  }
  const roster = options.roster === undefined ? undefined : readRoster(options.roster);
  const sheets = unique(options.marks ?? []).map(readMarksSheet);
  const { handIns, unmarked } = await takeIn(options.inputs, assignments, out);
  if (handIns.length === 0) throw nothingToMark(options.inputs, unmarked);
  if (options.due)
    refuseSharedDue(unique(handIns.filter(({ lms }) => lms).map(({ assignment }) => assignment)));

  const { students, ...rest } = enrol(handIns, roster, sheets, {
    assignments,
    oneAssignment: assignments.length === 1,
  });
  const selected = select(students, options.only ?? []);
  const dependencies = new Map<Assignment, Dependencies>();
  const tasks = students.map((enrolled): Task => {
    const { student, name } = enrolled.who;
    const { assignment } = enrolled.handIn;
    const dependsOn = dependencies.get(assignment) ?? dependenciesOf(assignment);
    dependencies.set(assignment, dependsOn);
    const staff = combine(enrolled.rows);
    const choice = chooseWork(enrolled.handIn, staff);
    const submission = { assignment: assignment.id, student, name, files: choice.files };
    return {
      ...enrolled,
      assignment,
      staff,
      choice,
      submission,
      judgementKey: judgementKey(dependsOn, choice.files),
      selected: selected.has(enrolled),
    };
  });
  const { compare } = new Intl.Collator("en", { numeric: true });
  tasks.sort(
    (a, b) =>
      assignments.indexOf(a.assignment) - assignments.indexOf(b.assignment) ||
      compare(a.who.name, b.who.name),
  );
  return {
    ...rest,
    assignments: unique(tasks.map((task) => task.assignment)),
    tasks,
    unmarked: [...unmarked, ...tasks.flatMap((task) => task.choice.unmarked)],
    warnings: sheets.flatMap((sheet) => unreadIn(sheet, assignments)),
    sources: {
      roster: roster && resolve(roster.sheet.file),
      marks: sheets.map(({ file, bytes }) => ({ path: resolve(file), digest: digest(bytes) })),
    },
  };
}

function nothingToMark(inputs: readonly string[], unmarked: readonly Unmarked[]): InputError {
  const message = `There is no submission in ${listed(inputs)}. Name an LMS download, or a folder with a folder or zip for each student.`;
  const reasons = unmarked.slice(0, 10).map(({ path, reason }) => ({ file: path, message: reason }));
  return new InputError([{ message }, ...reasons]);
}

function select(students: readonly Enrolled[], only: readonly string[]): Set<Enrolled> {
  if (only.length === 0) return new Set(students);
  const directory = new Directory(students.map((enrolled) => ({ ...enrolled.who, enrolled })));
  return new Set(
    only.flatMap((typed) => {
      const found = directory.find(typed);
      if (found.length === 0) {
        throw new InputError(`--only: nobody called "${typed}" handed in work. ${directory.advice(typed)}`);
      }
      if (unique(found.map((each) => each.assignment)).length < found.length) {
        throw new InputError(
          `--only: "${typed}" could be ${listed(found.map(describe), "or")}. Give the id.`,
        );
      }
      return found.map((each) => each.enrolled);
    }),
  );
}
