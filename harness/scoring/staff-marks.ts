// Joins what the marks sheets say about a student with what was decided on the marking page.
import type { Assignment } from "../core/assignment.js";
import {
  type Conflict,
  type Decision,
  inForce,
  type Kind,
  type Standing,
  subjectKey,
} from "../core/decision.js";
import type { StoredStudent } from "../core/judged-work.js";
import type { PageMarks, StaffMarks } from "../core/staff-marks.js";
import { type DecisionBook, isDisputed } from "./decision-book.js";
import { describeSubject, describeValue, type Names } from "./describe-decision.js";
import { itemsOf, withItems } from "./rubric-items.js";

/** The kinds of decision that a sheet has a column for, apart from criteria. */
export const SHEET_FIELDS = {
  total: "total",
  "lift-zero": "liftZero",
  hold: "hold",
  "accept-repair": "acceptRepair",
  extension: "extension",
  "late-days": "lateDays",
  attempt: "attempt",
  "roster-id": "rosterId",
} as const satisfies Partial<Record<Kind, keyof StaffMarks>>;

type SheetKind = keyof typeof SHEET_FIELDS;

/** These pass judgement on the work itself, so other work puts them in doubt. */
const JUDGING: readonly Kind[] = [
  "criterion",
  "comment",
  "adjustment",
  "fault",
  "case",
  "total",
  "lift-zero",
  "late-days",
];

/** What is the same for every student of an assignment. */
export interface Marking extends Names {
  book: DecisionBook;
}

export function markingOf(assignment: Assignment, book: DecisionBook): Marking {
  return { assignment, book, items: itemsOf(assignment, book.ofClass()) };
}

type Student = { work: Pick<StoredStudent["work"], "student" | "alias" | "formerIds">; staff: StaffMarks };

/** While a conflict is open, a sheet's value counts, or else the newest decision's. */
export function staffMarksOf({ work, staff: sheet }: Student, marking: Marking): StaffMarks {
  const own = marking.book.ofStudent(work);
  const classWide = marking.book.ofClass();
  if (own.length + classWide.length === 0) return sheet;
  const both = [...classWide, ...own];
  const page = pageMarksOf(own, both, marking);
  const staff = { ...withoutOverruled(sheet, own), page };
  const adjustments = [
    ...(sheet.adjustments ?? []),
    ...inForce(both, "adjustment").map(({ value }) => value),
  ];
  if (adjustments.length > 0) staff.adjustments = adjustments;
  for (const standing of own) {
    const sheetSays =
      standing.kind === "criterion" ? addCriterion(staff, standing, marking) : addField(staff, standing);
    if (sheetSays !== undefined) page.conflicts.push(sheetConflict(standing, sheetSays, marking));
  }
  return staff;
}

/** What a sheet says about each subject, as JSON. */
export function sheetValuesOf(sheet: StaffMarks): Map<string, string> {
  const values = [
    ...[...sheet.points].map(([key, value]) => [subjectKey({ kind: "criterion", key }), value] as const),
    ...Object.entries(SHEET_FIELDS).map(([kind, field]) => [kind, sheet[field]] as const),
  ];
  return new Map(
    values.flatMap(([subject, value]) => (value === undefined ? [] : [[subject, JSON.stringify(value)]])),
  );
}

/** A copy. A cell that has changed since it was overruled counts again. */
function withoutOverruled(sheet: StaffMarks, own: readonly Standing[]): StaffMarks {
  const basis = { ...sheet.basis, points: { ...sheet.basis?.points } };
  const staff = { ...sheet, points: new Map(sheet.points), basis };
  for (const { key, value } of inForce(own, "overrule-sheet")) {
    if (sheetValuesOf(sheet).get(key) !== value) continue;
    if (key in SHEET_FIELDS) delete staff[SHEET_FIELDS[key as SheetKind]];
    else staff.points.delete(key.slice("criterion/".length));
  }
  return staff;
}

function pageMarksOf(own: readonly Standing[], both: readonly Standing[], names: Names): PageMarks {
  const rulings = (kind: "fault" | "case") =>
    new Map(inForce(both, kind).map(({ key, value }) => [key, value]));
  const [repair] = inForce(own, "repair");
  return {
    items: new Map(),
    itemIds: inForce(own, "criterion").flatMap(({ value }) => value.items),
    comments: inForce(own, "comment").map(({ value }) => value),
    faults: rulings("fault"),
    cases: rulings("case"),
    revealed: inForce(both, "reveal").map(({ key }) => key),
    repair: repair && { ...repair.value, work: repair.work },
    settled: inForce(own, "review").map(({ key, work }) => ({ id: key, work })),
    judged: own.flatMap(({ kind, value, by, work }) =>
      JUDGING.includes(kind) && value !== null && work !== undefined ? [{ by, work }] : [],
    ),
    attemptWork: inForce(own, "attempt")[0]?.work,
    conflicts: both.filter(isDisputed).map((standing) => markersConflict(standing, names)),
    misfits: [],
  };
}

/** Gives the sheet's value, if that differs. */
function addField(staff: StaffMarks, { kind, value, basis }: Standing): string | undefined {
  if (!(kind in SHEET_FIELDS) || value === null) return undefined;
  const field = SHEET_FIELDS[kind as SheetKind];
  const sheetSays = JSON.stringify(staff[field]) as string | undefined;
  if (sheetSays !== undefined) return sheetSays === JSON.stringify(value) ? undefined : sheetSays;
  Object.assign(staff, { [field]: value });
  if (kind === "total" && staff.basis) staff.basis.total = basis;
  return undefined;
}

/** Gives the sheet's value, if that differs. */
function addCriterion(
  staff: StaffMarks & { page: PageMarks },
  { key = "", value, basis }: Standing<"criterion">,
  { assignment, items }: Names,
): string | undefined {
  if (value === null) return undefined;
  const { misfits } = staff.page;
  const criterion = assignment.rubric.find(({ id }) => id === key);
  if (!criterion) return void misfits.push(`Staff marked \`${key}\`, which is no longer in the rubric.`);
  const applied = value.items.flatMap((id) => {
    const item = items.get(id);
    if (item?.criterion !== key)
      misfits.push(`The rubric item \`${id}\` is no longer under ${criterion.name}.`);
    else if (item.isOutdated)
      misfits.push(
        `The rubric item “${item.text}” is ${item.yamlPoints} in assignment.yaml, but ${item.points} on the marking page. Change either.`,
      );
    return item?.criterion === key && !item.removed ? [{ id, text: item.text, points: item.points }] : [];
  });
  if ((value.points ?? 0) > criterion.points)
    misfits.push(
      `Staff gave ${value.points} for ${criterion.name}, which is now out of ${criterion.points}.`,
    );

  const sheetSays = staff.points.get(key);
  const pageSays = value.points ?? withItems(criterion.points, applied, criterion.points);
  if (sheetSays !== undefined && sheetSays !== pageSays) return JSON.stringify(sheetSays);
  staff.page.items.set(key, applied);
  if (value.points === undefined) return undefined;
  staff.points.set(key, Math.min(value.points, criterion.points));
  if (staff.basis && basis !== undefined) staff.basis.points[key] = basis;
  return undefined;
}

export function markersConflict(standing: Standing, names: Names): Conflict {
  const sides = [...standing.rivals, standing].map((each) => `${each.by} has ${describeValue(each, names)}`);
  return { standing, text: `Markers disagree. ${describeSubject(standing, names)}: ${sides.join("; ")}.` };
}

function sheetConflict(standing: Standing, sheet: string, names: Names): Conflict {
  const kind = standing.kind === "criterion" ? "total" : standing.kind;
  const theirs = describeValue({ kind, value: JSON.parse(sheet) as unknown } as Decision, names);
  const sides = `the sheet has ${theirs}; ${standing.by} has ${describeValue(standing, names)}`;
  return {
    standing,
    sheet,
    text: `A marks sheet and a marker disagree. ${describeSubject(standing, names)}: ${sides}.`,
  };
}
