import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { keyOf } from "../../core/staff-marks.js";
import { readRoster, type Roster } from "../../intake/roster/roster.js";
import { readRecord, type RunRecord } from "../../store/last-run.js";
import { lockOutput } from "../../store/lock.js";
import { writeReport } from "../../store/output-file.js";
import { digest } from "../../support/digest.js";
import { InputError } from "../../support/errors.js";
import { listed, plural } from "../../support/words.js";
import { RESULTS_PATH } from "../paths.js";
import { readMarked } from "../read-results.js";
import { canvas } from "./canvas.js";
import { chooseColumn } from "./column.js";
import { d2l } from "./d2l.js";
import { feedbackZip } from "./feedback-zip.js";
import { moodle } from "./moodle.js";
import { type LeftOut, release } from "./release.js";
import { UPLOAD_FOLDER, uploadNames } from "./uploads.js";

const GRADEBOOKS = { d2l, canvas, moodle };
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
}

export interface Exported {
  column: string;
  marks: number;
  zeros: number;
  leftOut: LeftOut[];
  warnings: string[];
  gradesFile: string;
  feedbackFile?: string;
}

/** Writes the gradebook file and the feedback zip for the last run into `out`. */
export async function exportToLms(target: Target, options: ExportOptions): Promise<Exported> {
  // Locking would make the folder, and a mistyped name should not.
  if (!existsSync(join(options.out, RESULTS_PATH))) readMarked(options.out, options.assignment);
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
  const marked = readMarked(out, options.assignment);
  const [assignment, ...others] = marked;
  if (!assignment || others.length > 0) {
    const ids = marked.map(({ id }) => id);
    throw new InputError(
      `The last run marked several assignments. Pass --assignment with ${listed(ids, "or")}.`,
    );
  }
  refuseOutOfDate(record);
  const roster = rosterFor(target, options.roster ?? record.roster);
  const column = chooseColumn(gradebook, roster, options.column, assignment);
  const excused = new Set(record.excused);

  const { grades, leftOut } = release(assignment.results, roster, {
    gradebook,
    column,
    missing,
    isExcused: ({ id, ids }) =>
      [id, ...ids].some((student) => excused.has(keyOf({ assignment: assignment.id, student }))),
  });

  const released = grades.flatMap((each) => each.result ?? []);
  const addressed = released.filter(({ lms }) => lms?.kind === target && lms.feedbackPrefix !== undefined);
  const zip = addressed.length > 0 ? await feedbackZip(addressed, out) : undefined;
  const { gradesName, zipName } = uploadNames(assignment.id, target);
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

  const cutOff = released
    .filter((result) => result.pastCutOff)
    .map(({ name, student }) => (name === student ? name : `${name} (${student})`));
  const warnings = [
    cutOff.length > 0 && `Zero for work that came after the cut-off: ${listed(cutOff)}.`,
    column.maximum === undefined &&
      `The roster does not say what "${column.title}" is out of. Check that it is ${assignment.outOf}.`,
    addressed.length < released.length &&
      `Feedback for ${plural(released.length - addressed.length, "student")} is in no zip, because the work did not come from a ${gradebook.title} download. It is in ${join(out, "feedback")}.`,
  ].filter((warning) => warning !== false);
  return {
    column: column.title,
    marks: released.length,
    zeros: grades.length - released.length,
    leftOut,
    warnings,
    gradesFile: join(to, gradesName),
    feedbackFile: zip && join(to, zipName),
  };
}

function refuseOutOfDate({ marks, skipped }: RunRecord): void {
  if (skipped > 0) {
    throw new InputError(
      `The last run left ${plural(skipped, "submission")} without a mark. Run \`grade\` again without --only.`,
    );
  }
  const changed = marks.filter(
    (each) => existsSync(each.path) && digest(readFileSync(each.path)) !== each.digest,
  );
  const message = "This has changed since the last run. Run `grade` again with --marks, then export.";
  if (changed.length > 0) throw new InputError(changed.map(({ path }) => ({ file: path, message })));
}

function rosterFor(target: Target, file: string | undefined): Roster {
  const { title, source } = GRADEBOOKS[target];
  if (file === undefined)
    throw new InputError(`Marks go into ${title} by its own ids. Give --roster ${source}.`);
  const roster = readRoster(file);
  if (roster.lms === target) return roster;
  const other =
    roster.lms !== undefined && roster.lms in GRADEBOOKS ? `, or run \`grade export ${roster.lms}\`` : "";
  const message = `These are not ${title}'s columns. Give --roster ${source}${other}.`;
  throw new InputError({ file, line: roster.sheet.header.line, message });
}
