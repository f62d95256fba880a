import { stringify } from "csv-stringify/sync";
import type { ClassResults } from "../core/class-results.js";
import type { Result } from "../core/result.js";
import { unique } from "../support/lists.js";
import { printable } from "../support/printable.js";
import { feedbackPaths } from "./paths.js";
import { statusOf } from "./status.js";
import { isUnmarked } from "./wording.js";

type Row = Record<string, string | number | undefined>;

const FIELDS = [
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
] as const;

/** A row for each student, absent ones and each member of a team too. The byte-order mark tells Excel that it is UTF-8. */
export function renderGradesCsv({ assignments, marked, absent }: ClassResults): string {
  const criteria = unique(
    assignments.flatMap((assignment) => assignment.rubric.map(({ id }) => `${assignment.id}: ${id}`)),
  );
  const columns = [...FIELDS, "status", ...criteria, "faults", "feedback"];
  if (marked.some(({ result }) => result.team)) columns.push("team");
  if (marked.some(({ result }) => result.staff?.repair)) columns.push("repairPenalty");
  const rows: Row[] = [
    ...marked.flatMap(({ result }) => rowsOf(result)),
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

function rowsOf(result: Result): Row[] {
  const { team } = result;
  const row = rowOf(result);
  return team?.members.map(({ student, name }) => ({ ...row, student, name, team: team.name })) ?? [row];
}

function rowOf(result: Result): Row {
  const criteria = result.criteria.map((criterion) => [
    `${result.assignment}: ${criterion.id}`,
    isUnmarked(criterion) ? undefined : (criterion.staff ?? criterion.automatic),
  ]);
  return {
    ...Object.fromEntries(FIELDS.map((field) => [field, result[field]])),
    needsReview: String(result.needsReview),
    status: statusOf(result),
    ...Object.fromEntries(criteria),
    faults: unique(result.faults.map((fault) => fault.code)).join(" "),
    feedback: feedbackPaths(result).html,
    repairPenalty: result.staff?.repair?.penalty,
  };
}

/** Spreadsheets that trim a cell would find the formula behind a leading space. */
function cell(value: Row[string]): Row[string] {
  return typeof value === "string" ? printable(value).trimStart() : value;
}
