import type { Course } from "../../config/course.js";
import { defaultCasesFolder } from "../../config/load.js";
import type { Assignment } from "../../core/assignment.js";
import { findValueInForce } from "../../core/decision.js";
import type { Unmarked } from "../../core/submission.js";
import { DecisionBook } from "../../decisions/decision-book.js";
import type { HandIn } from "../../intake/hand-in.js";
import { readSubmissions } from "../../intake/intake.js";
import { readRoster } from "../../intake/roster/roster.js";
import { sourceDigest } from "../../report/lms/out-of-date.js";
import { Term } from "../../report/term/term.js";
import { findDependencies } from "../../runner/dependencies.js";
import type { WarmTools } from "../../runner/warm-tools.js";
import type { DecisionFolder } from "../../store/decisions/folder.js";
import { openDecisions } from "../../store/decisions/link.js";
import { NO_TEAMS, readRecord, type SheetRecord } from "../../store/last-run.js";
import { readMarksSheets } from "../../store/marks-sheet/columns.js";
import { warnOfUnread } from "../../store/marks-sheet/read-marks.js";
import { digest } from "../../support/digest.js";
import { InputError } from "../../support/errors.js";
import { type NonEmpty, unique } from "../../support/lists.js";
import type { Sheet } from "../../support/sheet/table.js";
import { listed } from "../../support/words.js";
import { loadAssignments } from "../load-assignments.js";
import { chooseSheet, giveExtensions, loadCourse, refuseUndatedSlipDays } from "./course.js";
import { enrol } from "./enrol.js";
import { type ClassLists, enrolTeams, loadTeams, type TeamEnrolment } from "./enrol-teams.js";
import { checkOptions, type GradeOptions, refuseSharedDue, withPolicies } from "./options.js";
import { refuseOtherAssignment } from "./other-assignment.js";
import { type PastWork, readPastClasses } from "./past-classes.js";
import { listEnrollees } from "./people.js";
import { checkWorkFits } from "./stray-work.js";
import { createTasks, type Planned, selectStudents, type Task } from "./tasks.js";

const MAX_UNMARKED_LISTED = 10;

export interface Plan extends Omit<TeamEnrolment, "students"> {
  /** Those that have submissions. */
  assignments: Planned[];
  /** By assignment, then by name. */
  tasks: Task[];
  unmarked: Unmarked[];
  past: PastWork[];
  decisions: DecisionFolder;
  /** With paths as they were given. */
  sources: {
    cases: string;
    course?: Course;
    roster?: string;
    teams?: SheetRecord;
    /** Staff have said that students worked alone. */
    isIndividual: boolean;
    marks: SheetRecord[];
  };
}

/** Reads and checks all input. It runs no student's program and writes no report. */
export async function planRun(options: GradeOptions, out: string, tools?: WarmTools): Promise<Plan> {
  checkOptions(options);
  const { casesFolder, course, assignments } = await loadCases(options, out, tools);
  const marksFiles: NonEmpty<Sheet>[] = [];
  for (const file of unique(options.marks ?? [])) marksFiles.push(await readMarksSheets(file));
  const sheets = marksFiles.flat();
  const decisions = openDecisions({ out, marking: options.marking }, options.forget);
  const notWork = [decisions.path, ...(options.past ?? [])];
  const { handIns, unmarked } = await readSubmissions(options.inputs, assignments, out, notWork);
  if (handIns.length === 0) throw nothingToMarkError(options.inputs, unmarked);
  const strays = await checkWorkFits(handIns, assignments, casesFolder, options);
  if (options.due)
    refuseSharedDue(unique(handIns.filter(({ lms }) => lms).map(({ assignment }) => assignment)));

  const withWork = assignments.filter((each) => handIns.some(({ assignment }) => assignment === each));
  await tools?.warmUp(withWork.map(({ language }) => language));
  refuseUndatedSlipDays(course, withWork);
  const rosterFile = chooseSheet("roster", options, course, withWork);
  const roster = rosterFile === undefined ? undefined : await readRoster(rosterFile);

  const planned = withWork.map((assignment) => planAssignment(assignment, decisions));
  const teamsFile = chooseSheet("teams", options, course, withWork);
  const teams = await loadTeams(teamsFile, handIns, out);
  const isIndividual = teamsFile === NO_TEAMS;
  const { students, ...enrolment } = enrolClass(
    handIns,
    { roster, teams, isIndividual, sheets },
    assignments,
    planned,
  );
  for (const { assignment, people } of planned) {
    people.push(...listEnrollees(assignment, students, roster));
    enrolment.warnings.push(...giveExtensions(course, people));
  }

  const selected = selectStudents(students, options.only ?? []);
  const term = course && new Term(out, readRecord(out), decisions.actions());
  const tasks = planned.flatMap((each) => createTasks(each, students, selected, term));
  const past = await readPastClasses(options.past ?? [], withWork, out);
  const unread = unique(sheets.flatMap((sheet) => warnOfUnread(sheet, assignments)));
  return {
    ...enrolment,
    assignments: planned,
    tasks,
    unmarked,
    past,
    decisions,
    warnings: [...enrolment.warnings, ...strays, ...unread, ...decisions.warnings()],
    sources: {
      cases: casesFolder,
      course,
      isIndividual,
      roster: roster?.sheet.file,
      teams: teams && { path: teams.sheet.file, digest: digest(teams.sheet.bytes) },
      marks: marksFiles.map(([{ file, bytes }]) => ({ path: file, digest: digest(bytes) })),
    },
  };
}

/** The assignments, with the policies of the course and of the options. */
async function loadCases(
  options: GradeOptions,
  out: string,
  tools: WarmTools | undefined,
): Promise<{ casesFolder: string; course: Course | undefined; assignments: Assignment[] }> {
  const casesFolder = options.cases ?? defaultCasesFolder();
  const course = loadCourse(options.course, casesFolder, out);
  const loaded = await loadAssignments(casesFolder, options.assignment, options.sandbox, tools);
  const assignments = withPolicies(loaded, course, casesFolder, options.due);
  if (options.assignment === undefined) {
    for (const input of options.inputs) refuseOtherAssignment(input, assignments, casesFolder);
  }
  return { casesFolder, course, assignments };
}

function planAssignment(assignment: Assignment, decisions: DecisionFolder): Planned {
  return {
    assignment,
    book: new DecisionBook(assignment.id, decisions.actions()),
    dependsOn: findDependencies(assignment),
    people: [],
    sourceDigest: sourceDigest(assignment.folder),
  };
}

function enrolClass(
  handIns: readonly HandIn[],
  lists: ClassLists,
  assignments: Assignment[],
  planned: readonly Planned[],
): TeamEnrolment {
  const context = { assignments, oneAssignment: assignments.length === 1 };
  const findRosterId = (handIn: HandIn): string | undefined => {
    const book = planned.find(({ assignment }) => assignment === handIn.assignment)?.book;
    return findValueInForce(book?.ofStudent(handIn) ?? [], "roster-id");
  };
  return enrolTeams(handIns, lists, (works, sheets) =>
    enrol(works, lists.roster, sheets, context, findRosterId),
  );
}

function nothingToMarkError(inputs: readonly string[], unmarked: readonly Unmarked[]): InputError {
  const message = `There is no submission in ${listed(inputs)}. Name an LMS download, or a folder with a folder or zip for each student.`;
  const reasons = unmarked
    .slice(0, MAX_UNMARKED_LISTED)
    .map(({ path, reason }) => ({ file: path, message: reason }));
  return new InputError([{ message }, ...reasons]);
}
