// Each assignment's last run, in `.runs/` of the reports folder. docs/reports.md describes the format.
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { JudgedWork, StoredRun } from "../core/judged-work.js";
import type { StaffMarks } from "../core/staff-marks.js";
import { InputError } from "../support/errors.js";
import { safeName } from "../support/safe-name.js";
import { packLines, unpackLines } from "./json-lines.js";
import { writeReport } from "./output-file.js";

const FOLDER = ".runs";
const FORMAT_VERSION = 1;

interface Header extends Omit<StoredRun, "students"> {
  formatVersion: number;
  /** A file that was cut short between two students would otherwise look whole. */
  studentCount: number;
}

interface StudentLine {
  work: JudgedWork;
  staff: Omit<StaffMarks, "points"> & { points: [string, number][] };
}

function fileNameOf(assignmentId: string): string {
  return `${safeName(assignmentId)}.jsonl.gz`;
}

/** Stores these runs, and removes those of other assignments, whose reports are removed too. */
export function writeStoredRuns(out: string, runs: readonly StoredRun[]): void {
  const folder = join(out, FOLDER);
  for (const { students, ...rest } of runs) {
    const header: Header = { formatVersion: FORMAT_VERSION, studentCount: students.length, ...rest };
    const lines = students.map(({ work, staff }): StudentLine => ({
      work,
      staff: { ...staff, points: [...staff.points] },
    }));
    writeReport(folder, fileNameOf(rest.assignment.id), packLines([header, ...lines]));
  }
  const kept = runs.map(({ assignment }) => fileNameOf(assignment.id));
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    if (name.includes(".jsonl.gz") && !kept.includes(name)) rmSync(join(folder, name), { force: true });
  }
}

/** Throws InputError if the record is missing or damaged, or if a later release wrote it. */
export function readStoredRun(out: string, assignmentId: string): StoredRun {
  const file = join(out, FOLDER, fileNameOf(assignmentId));
  const [header, ...lines] = linesIn(file) as [Header?, ...StudentLine[]];
  if (header && header.formatVersion > FORMAT_VERSION)
    throw new InputError({
      file,
      message: "A newer gridmark wrote this record. Upgrade, or run `grade` again.",
    });
  if (header?.formatVersion !== FORMAT_VERSION || header.studentCount !== lines.length)
    throw new InputError({
      file,
      message: "This record of the last run is missing or damaged. Run `grade` again.",
    });
  const { assignment, absent, similar } = header;
  const students = lines.map(({ work, staff }) => ({
    work,
    staff: { ...staff, points: new Map(staff.points) },
  }));
  return { assignment, students, absent, similar };
}

function linesIn(file: string): unknown[] {
  try {
    return unpackLines(readFileSync(file));
  } catch {
    return [];
  }
}
