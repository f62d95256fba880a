import { stringify } from "csv-stringify/sync";
import type { ClassResults } from "../mark/class-results.js";
import type { Result } from "../mark/result.js";
import { unique } from "../support/lists.js";
import { printable } from "../support/printable.js";
import { feedbackPaths } from "./paths.js";
import { statusOf } from "./status.js";

type Row = Record<string, string | number | undefined>;

const COLUMNS = [
  "assignment",
  "student",
  "name",
  "score",
  "outOf",
  "pending",
  "needsReview",
  "lateDays",
  "latePenalty",
  "automaticScore",
  "status",
];

/** A row for each student, absent ones too. The byte-order mark tells Excel that it is UTF-8. */
export function renderGradesCsv({ suites, marked, absent }: ClassResults): string {
  const criteria = unique(suites.flatMap((suite) => suite.rubric.map(({ id }) => `${suite.id}: ${id}`)));
  const columns = [...COLUMNS, ...criteria, "faults", "feedback"];
  const rows: Row[] = [
    ...marked.map(({ result }) => rowOf(result)),
    ...absent.map((absentee) => ({ ...absentee, status: "absent" })),
  ];
  const cells = rows.map((row) => columns.map((column) => cell(row[column])));
  return stringify([columns, ...cells], {
    bom: true,
    escape_formulas: true,
    record_delimiter: "windows",
    // Where Excel splits lines at semicolons, an unquoted one could start a cell with a formula.
    quoted_match: /;/,
  });
}

function rowOf(result: Result): Row {
  const { assignment, student, name, score, outOf, pending, lateDays, latePenalty, automaticScore } = result;
  const criteria = result.criteria.map(({ id, from, staff, automatic, pending: waiting }) => [
    `${assignment}: ${id}`,
    staff ?? (from === "staff" && waiting > 0 ? undefined : automatic),
  ]);
  return {
    assignment,
    student,
    name,
    score,
    outOf,
    pending,
    needsReview: String(result.needsReview),
    lateDays,
    latePenalty,
    automaticScore,
    status: statusOf(result),
    ...Object.fromEntries(criteria),
    faults: unique(result.faults.map((fault) => fault.code)).join(" "),
    feedback: feedbackPaths(result).html,
  };
}

/** Spreadsheets that trim a cell would find the formula behind a leading space. */
function cell(value: Row[string]): Row[string] {
  return typeof value === "string" ? printable(value).trimStart() : value;
}
