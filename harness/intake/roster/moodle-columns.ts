import { headerKey, parseNumber, type Row } from "../../support/sheet.js";

/** Where things are in Moodle's grading worksheet. An absent column is -1. */
export interface MoodleColumns {
  identifier: number;
  name: number;
  status: number;
  grade: number;
  maximum: number;
  changeable: number;
  submitted: number;
  graded: number;
  comments: number;
}

/** `Participant 4321`, in any language. */
export const PARTICIPANT = /^\p{L}[^\d]*(\d+)$/u;

/** Finds the columns by their English headers, or else by the order that Moodle gives them in every language. */
export function moodleColumns(header: string[], rows: readonly Row[]): MoodleColumns | undefined {
  const keys = header.map(headerKey);
  if (keys.includes("identifier") && keys.includes("grade")) {
    return {
      identifier: keys.indexOf("identifier"),
      name: keys.indexOf("fullname"),
      status: keys.indexOf("status"),
      grade: keys.indexOf("grade"),
      maximum: keys.indexOf("maximumgrade"),
      changeable: keys.indexOf("gradecanbechanged"),
      submitted: keys.indexOf("lastmodifiedsubmission"),
      graded: keys.indexOf("lastmodifiedgrade"),
      comments: keys.indexOf("feedbackcomments"),
    };
  }
  const bracketed = header.flatMap((cell, index) => (/\(\D+\)$/.test(cell) ? [index] : []));
  const [submitted, graded] = [bracketed[0], bracketed.at(-1)];
  const identifier = header.findIndex(Boolean);
  if (submitted === undefined || graded === undefined || submitted === graded || rows.length === 0) return;
  if (!rows.every(({ cells }) => PARTICIPANT.test(cells[identifier] ?? ""))) return;
  const maximum = header.findLastIndex(
    (_, index) => index < submitted && rows.every(({ cells }) => parseNumber(cells[index] ?? "")),
  );
  if (maximum < identifier + 2) return;
  // Under blind marking the status comes straight after the identifier.
  const name = maximum > identifier + 3 ? identifier + 1 : -1;
  const comments = header[graded + 1] ? graded + 1 : -1;
  const changeable = submitted - 1;
  return {
    identifier,
    name,
    status: -1,
    grade: maximum - 1,
    maximum,
    changeable,
    submitted,
    graded,
    comments,
  };
}
