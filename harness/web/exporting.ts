import { basename, resolve } from "node:path";
import { readRoster } from "../intake/roster/roster.js";
import { changedMarks } from "../report/lms/changes.js";
import { exportToLms, GRADEBOOKS } from "../report/lms/export.js";
import { readExportRecords } from "../store/exports.js";
import { InputError } from "../support/errors.js";
import type { ExportRequest, ExportResult, ExportView } from "./api.js";
import type { Desk } from "./desk.js";
import type { OpenClass } from "./open-class.js";

export function exportView(desk: Desk, open: OpenClass, typedRoster: string | undefined): ExportView {
  const records = readExportRecords({ out: desk.out, marking: desk.decisions.path }, open.run.assignment.id);
  const view = {
    earlier: records.map(({ at, lms, column, marks }) => ({ at, lms, column, marks: marks.length })),
    changed: changedMarks(
      open.members.flatMap(({ marked }) => marked?.result ?? []),
      records,
    ),
  };
  try {
    const { file, roster, target } = rosterOf(desk, open, typedRoster);
    const gradebook = GRADEBOOKS[target];
    return {
      ...view,
      roster: file,
      lms: gradebook.title,
      columns: gradebook.columns(roster).map(({ title }) => title),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...view, roster: typedRoster, columns: [], problem: error.message };
  }
}

export async function exportClass(
  desk: Desk,
  open: OpenClass,
  request: ExportRequest,
): Promise<ExportResult> {
  const { file, target } = rosterOf(desk, open, request.roster);
  const where = { out: desk.out, marking: desk.decisions.path, assignment: open.run.assignment.id };
  const { marks, zeros, leftOut, warnings, gradesFile, feedbackFile } = await exportToLms(target, {
    ...request,
    ...where,
    roster: file,
  });
  const paths = [gradesFile, ...(feedbackFile ? [feedbackFile] : [])];
  return {
    marks,
    zeros,
    leftOut,
    warnings,
    files: paths.map((path) => ({ name: basename(path), path: resolve(path) })),
  };
}

/** The roster says which LMS the marks are for. */
function rosterOf({ out, record }: Desk, { run }: OpenClass, typed: string | undefined) {
  const recorded = record.byAssignment[run.assignment.id]?.roster;
  const file = typed ? resolve(typed) : recorded && resolve(out, recorded);
  if (!file) throw new InputError("An LMS takes marks by its own ids. Give the path of its grade export.");
  const roster = readRoster(file);
  if (roster.lms === undefined)
    throw new InputError({
      file,
      message:
        "This is not a grade export of D2L, Canvas, Moodle or Blackboard. For another LMS, take grades.csv.",
    });
  return { file, roster, target: roster.lms };
}
