import { existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { stringify } from "csv-stringify/sync";
import type { ChangedMark } from "../../core/class-results.js";
import type { Action } from "../../core/decision.js";
import { keyOf } from "../../core/staff-marks.js";
import { readRoster, type Roster, type RosterEntry } from "../../intake/roster/roster.js";
import { DecisionBook } from "../../scoring/decision-book.js";
import { openDecisions } from "../../store/decisions/link.js";
import {
  type ExportedMark,
  type ExportRecord,
  readExportRecords,
  writeExportRecord,
} from "../../store/exports.js";
import { type AssignmentRecord, NO_TEAMS, readRecord, type RunRecord } from "../../store/last-run.js";
import { lockOutput } from "../../store/lock.js";
import { writeReport } from "../../store/output-file.js";
import { InputError } from "../../support/errors.js";
import { unique } from "../../support/lists.js";
import { listed, plural } from "../../support/words.js";
import { RESULTS_PATH } from "../paths.js";
import { republish } from "../publish.js";
import { chosenAssignments, readMarked } from "../read-results.js";
import { blackboard } from "./blackboard.js";
import { canvas } from "./canvas.js";
import { changedMarks, lastExported, partsOf, whyChanged } from "./changes.js";
import { chooseColumn } from "./column.js";
import { d2l } from "./d2l.js";
import { feedbackZip } from "./feedback-zip.js";
import { moodle } from "./moodle.js";
import { outOfDate } from "./out-of-date.js";
import { type LeftOut, type Release, release } from "./release.js";
import { UPLOAD_FOLDER, uploadNames } from "./uploads.js";

export const GRADEBOOKS = { d2l, canvas, moodle, blackboard };
export type Target = keyof typeof GRADEBOOKS;

export interface ExportOptions {
  out: string;
  /** Default: `upload` in `out`. */
  to?: string;
  /** Default: that of the last run. */
  roster?: string;
  assignment?: string;
  column?: string;
  missing: "skip" | "zero";
  marking?: string;
  /** Only those whose mark or feedback differs from what was last exported. */
  changed?: boolean;
}

export interface Exported {
  column: string;
  marks: number;
  zeros: number;
  leftOut: LeftOut[];
  /** Since the export before this one. */
  changed: ChangedMark[];
  warnings: string[];
  gradesFile: string;
  feedbackFile?: string;
}

/** Writes the gradebook file and the feedback zip for the last run into `out`. */
export async function exportToLms(target: Target, options: ExportOptions): Promise<Exported> {
  // Locking would make the folder, and a mistyped name should not.
  if (!existsSync(join(options.out, RESULTS_PATH)))
    chosenAssignments(options.out, readRecord(options.out), options.assignment);
  const unlock = await lockOutput(options.out);
  try {
    return await writeUpload(target, options);
  } finally {
    unlock();
  }
}

async function writeUpload(target: Target, options: ExportOptions): Promise<Exported> {
  const { out, to = join(out, UPLOAD_FOLDER), missing } = options;
  const gradebook = GRADEBOOKS[target];
  const record = readRecord(out);
  const [id, entry] = oneAssignment(out, record, options.assignment);
  const problems = outOfDate(out, entry);
  if (problems.length > 0) throw new InputError(problems);
  const decisions = openDecisions(options);
  const actions = decisions.actions();
  if (!entry.options && actions.some((action) => action.assignment === id))
    throw new InputError(
      `These reports do not have the decisions in ${decisions.path}. Run \`grade\` again.`,
    );
  const assignment = readMarked(out, record, id, actions);
  const roster = rosterFor(target, options.roster ?? (entry.roster && resolve(out, entry.roster)));
  const column = chooseColumn(gradebook, roster, options.column, assignment);
  const isExcused = excuser(id, entry.excused, actions);
  const teamwork = entry.teamwork ?? (entry.options?.teams === NO_TEAMS ? "individual" : undefined);
  const { grades: all, leftOut } = release(assignment.results, roster, {
    teamwork,
    gradebook,
    column,
    missing,
    isExcused,
  });
  const folders = { out, marking: decisions.path };
  const records = readExportRecords(folders, id);
  const grades = options.changed ? onlyChanged(all, records) : all;
  // The feedback in the zip must show the marks in the gradebook file.
  await republish({ out, record, decisions }, [id]);

  const released = grades.flatMap((each) => each.result ?? []);
  const pages = new Map(
    grades.flatMap(({ result, feedbackPrefix }) =>
      result && feedbackPrefix ? [[feedbackPrefix, result]] : [],
    ),
  );
  const zip = pages.size > 0 ? await feedbackZip(pages, out) : undefined;
  const { gradesName, zipName } = uploadNames(id, target, options.changed);
  writeReport(
    to,
    gradesName,
    stringify(gradebook.table(roster, column, grades), {
      record_delimiter: "windows",
      quoted_match: /[;\n]/,
    }),
  );
  // An earlier zip would hold feedback that is no longer released.
  if (zip) writeReport(to, zipName, zip);
  else rmSync(join(to, zipName), { force: true });
  const [at, marks] = [new Date().toISOString(), grades.map(exportedMark)];
  writeExportRecord(folders, { version: 1, at, assignment: id, lms: target, column: column.title, marks });
  const changed = changedMarks(assignment.results, records);
  // The reports list these as changed, which some no longer are.
  if (changed.length > 0) await republish({ out, record, decisions }, [id]);

  const unaddressed = grades.filter(({ result, feedbackPrefix }) => result && !feedbackPrefix);
  const teammates = unaddressed.filter(({ result }) => result?.team && result.lms?.kind === target);
  const zeros = grades.length - released.length;
  const cutOff = unique(released)
    .filter((result) => result.pastCutOff)
    .map(({ name, student }) => (name === student ? name : `${name} (${student})`));
  const warnings = [
    cutOff.length > 0 && `Zero for work that came after the cut-off: ${listed(cutOff)}.`,
    column.maximum === undefined &&
      `The roster does not say what "${column.title}" is out of. Check that it is ${assignment.outOf}.`,
    unaddressed.length > teammates.length &&
      `Feedback for ${plural(unaddressed.length - teammates.length, "student")} is in no zip, because the work did not come from a ${gradebook.title} download. It is in ${join(out, "feedback")}.`,
    teammates.length > 0 &&
      `The download has no place for the feedback of ${listed(teammates.map((each) => each.entry.name))}. Send them their team's, from ${join(out, "feedback")}.`,
    target === "blackboard" &&
      zip !== undefined &&
      "Blackboard takes no zip of feedback. Attach each student's page from it yourself.",
    target === "canvas" &&
      zeros > 0 &&
      !teamwork &&
      "Canvas's download does not show teams. If this is group work, do not import these zeros: run `grade again` with --teams.",
  ].filter((warning) => warning !== false);
  return {
    column: column.title,
    marks: released.length,
    zeros,
    leftOut,
    changed,
    warnings,
    gradesFile: join(to, gradesName),
    feedbackFile: zip && join(to, zipName),
  };
}

function oneAssignment(out: string, record: RunRecord, only: string | undefined): [string, AssignmentRecord] {
  const ids = chosenAssignments(out, record, only);
  const [id = ""] = ids;
  const entry = record.byAssignment[id];
  if (entry && ids.length === 1) return [id, entry];
  throw new InputError(
    `The last run marked several assignments. Pass --assignment with ${listed(ids, "or")}.`,
  );
}

/** Whether a non-submitter has a hold or an extension, in a sheet or on the marking page. */
function excuser(
  assignment: string,
  excused: readonly string[],
  actions: readonly Action[],
): (entry: RosterEntry) => boolean {
  const book = new DecisionBook(assignment, actions);
  return ({ id, ids }) =>
    [id, ...ids].some(
      (student) =>
        excused.includes(keyOf({ assignment, student })) ||
        book
          .ofStudent({ student })
          .some(({ kind, value }) => value !== null && (kind === "hold" || kind === "extension")),
    );
}

function exportedMark({ entry, points, result }: Release["grades"][number]): ExportedMark {
  const { student, name } = result ?? { student: entry.id, name: entry.name };
  return { student, name, rosterId: entry.id, points, parts: result ? partsOf(result) : {} };
}

function onlyChanged(grades: Release["grades"], records: readonly ExportRecord[]): Release["grades"] {
  if (records.length === 0) throw new InputError("Nothing has been exported yet. Export without --changed.");
  const before = lastExported(records, "rosterId");
  const changed = grades.filter((grade) => {
    const [last, now] = [before.get(grade.entry.id), exportedMark(grade)];
    return last?.points !== now.points || whyChanged(last.parts, now.parts).length > 0;
  });
  if (changed.length > 0) return changed;
  throw new InputError(
    "No mark that can be released has changed since the last export, so there is nothing to upload.",
  );
}

function rosterFor(target: Target, file: string | undefined): Roster {
  const { title, source } = GRADEBOOKS[target];
  if (file === undefined)
    throw new InputError(`Marks go into ${title} by its own ids. Give --roster ${source}.`);
  const roster = readRoster(file);
  if (roster.lms === target) return roster;
  const other = roster.lms !== undefined ? `, or run \`grade export ${roster.lms}\`` : "";
  const message = `These are not ${title}'s columns. Give --roster ${source}${other}.`;
  throw new InputError({ file, line: roster.sheet.header.line, message });
}
