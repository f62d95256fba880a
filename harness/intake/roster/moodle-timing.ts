// What Moodle's worksheet says about when work came in. It goes by the shape of a cell, which every language shares.
import type { Timing } from "../../core/submission.js";
import type { Row } from "../../support/sheet.js";
import { asCode } from "../../support/words.js";
import type { HandIn } from "../hand-in.js";
import { folded } from "../lms/calendar.js";
import { readWrittenDate, YEAR } from "../lms/written-date.js";
import type { MoodleColumns } from "./moodle-columns.js";

export interface MoodleTiming extends Timing {
  /** The worksheet shows a submission, even if its time cannot be read. */
  isSubmitted: boolean;
  /** It shows more time for this student, even if the date cannot be read. */
  isExtended: boolean;
}

const LONGEST_QUOTE = 120;
/** Catches an extension whose date does not even look like one. */
const EXTENSION = /extensi|pr[oó]r+og|prolong|verl[äe]ng|uitstel/i;

/** Gives each row's timing. */
export function timingReader(columns: MoodleColumns, rows: readonly Row[]): (row: Row) => MoodleTiming {
  // With overrides, each row has a due date. The class's own is the earliest, or else is left blank.
  const dueDates = rows.map(({ cells }) => readWrittenDate(cells[columns.due] ?? "") ?? "");
  const [classDue = ""] = dueDates.sort();

  return ({ cells }) => {
    const [submitted = "", status = "", due = ""] = [columns.submitted, columns.status, columns.due].map(
      (index) => cells[index],
    );
    // As in "Submitted for grading - 4 days late - Extension granted until: Friday, 9 October 2026, 11:59 PM".
    const remarks = status
      .split(" - ")
      .filter((remark) => /\d/.test(folded(remark)) || EXTENSION.test(remark));
    const dated = remarks.filter((remark) => holdsDate(remark) || EXTENSION.test(remark));
    const isOverridden = holdsDate(due) && (readWrittenDate(due) ?? due) !== classDue;
    const extensions = [...dated, ...(isOverridden ? [due] : [])];
    const unread = extensions.find((text) => readWrittenDate(text) === undefined);
    const isSubmitted = /[\p{L}\p{N}]/u.test(submitted);
    const time = readWrittenDate(submitted);
    const unclear = [
      !isSubmitted && "The worksheet shows no submission, so it may be older than the download.",
      !time && `The worksheet's date ${asCode(submitted, LONGEST_QUOTE)} could not be read.`,
      unread &&
        `The worksheet's ${asCode(unread, LONGEST_QUOTE)} may be an extension, but could not be read.`,
    ];
    return {
      time,
      markedLate: isSubmitted && (remarks.length > dated.length || /\blate\b/i.test(status)),
      extendedTo: extensions
        .flatMap((text) => readWrittenDate(text) ?? [])
        .sort()
        .at(-1),
      unclear: unclear.find((text) => typeof text === "string"),
      isSubmitted,
      isExtended: extensions.length > 0,
    };
  };
}

/** Moodle tells when work came in only in its worksheet. */
export function timed(handIn: HandIn, entry: { timing?: MoodleTiming } | undefined): HandIn {
  const newest = handIn.attempts.at(-1);
  if (handIn.lms !== "moodle" || !entry?.timing || !newest) return handIn;
  const { time, markedLate, extendedTo, unclear } = entry.timing;
  return {
    ...handIn,
    attempts: handIn.attempts.with(-1, { ...newest, time, markedLate, extendedTo, unclear }),
  };
}

/** A length of time, such as "4 days 2 hours", has no year and no time of day. */
function holdsDate(text: string): boolean {
  return YEAR.test(folded(text)) || /\d[:./]\d/.test(folded(text));
}
