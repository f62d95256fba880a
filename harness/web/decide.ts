// Checks a decision from the page against the rubric and the work, and notes what its maker had in view.
import { resolve } from "node:path";
import { type Decision, subjectKey } from "../core/decision.js";
import { shortensTime } from "../core/lateness.js";
import { roundPoints } from "../core/points.js";
import { NEEDS_NO_WORK } from "../core/team.js";
import { fingerprint } from "../intake/attempts.js";
import { idIndex } from "../intake/roster/join.js";
import { readRoster } from "../intake/roster/roster.js";
import { describeDecision } from "../scoring/describe-decision.js";
import { programFingerprint } from "../scoring/marked-version.js";
import { basisOf } from "../scoring/review.js";
import { staffMarksOf } from "../scoring/staff-marks.js";
import { FormatError, readDecision } from "../store/decisions/format.js";
import { CellError, readExtension } from "../store/marks-sheet/cells.js";
import { InputError } from "../support/errors.js";
import { unique } from "../support/lists.js";
import type { Desk } from "./desk.js";
import { type Member, type OpenClass, withWork } from "./open-class.js";

/** The page showed something that has since changed. */
export class StaleView extends InputError {}

/** The page sends `replaces` and `work` as it showed them. A decision is refused if they have changed. */
export function checkedDecisions(sent: readonly unknown[], open: OpenClass, desk: Desk): Decision[] {
  const decisions = sent.map(parsed);
  if (unique(decisions.map((each) => `${each.student} ${subjectKey(each)}`)).length < decisions.length)
    refuse("One action cannot decide one thing twice.");
  // An item may be applied by the action that makes it.
  const items = new Map([...open.marking.items].map(([id, { criterion }]) => [id, criterion]));
  for (const { kind, key = "", value } of decisions)
    if (kind === "rubric-item" && value) items.set(key, value.criterion);
  return decisions.map((decision) => checked(decision, { open, desk, items }));
}

interface Context {
  open: OpenClass;
  desk: Desk;
  /** Each rubric item's criterion, by the item's id. */
  items: ReadonlyMap<string, string>;
}

function checked(decision: Decision, context: Context): Decision {
  const { open } = context;
  const member = decision.student === undefined ? undefined : open.member(decision.student);
  const replaces = replacedBy(decision, member, open);
  const { student, kind, key, value } = decision;
  const bare = { student, kind, key, value } as Decision;
  if (value === null) return { ...bare, replaces };
  checkValue(bare, member, context);
  if (!member || NEEDS_NO_WORK.includes(kind)) return { ...bare, basis: itemBasis(bare, open), replaces };

  const { stored, marked } = withWork(member);
  const { assignment } = open.run;
  if (decision.work !== marked.choice.work)
    throw new StaleView("A regrade has brought in other work. Look at it, then do that again.");
  const basis = basisOf(marked.result.criteria);
  if (kind === "total") return { ...bare, work: decision.work, basis: basis.total, replaces };
  if (kind === "attempt")
    return { ...bare, work: fingerprint({ ...stored.work.handIn, assignment }), replaces };
  if (kind === "repair")
    return { ...bare, work: programFingerprint(marked.choice.files, assignment), replaces };
  const isOverride = bare.kind === "criterion" && bare.value?.points !== undefined;
  return { ...bare, work: decision.work, basis: isOverride ? basis.points[key ?? ""] : undefined, replaces };
}

/** An extension comes as it was typed, and is read as a sheet's cell is. */
function parsed(sent: unknown): Decision {
  const { kind, value } = (sent ?? {}) as { kind?: unknown; value?: unknown };
  try {
    const isTyped = kind === "extension" && typeof value === "string";
    return readDecision(isTyped ? { ...(sent as object), value: readExtension(value.trim()) } : sent);
  } catch (error) {
    if (error instanceof FormatError) throw new InputError(`This decision ${error.message}.`);
    throw error instanceof CellError ? new InputError(error.message) : error;
  }
}

/** Nobody replaces a decision that they have not seen. Dealing students is the exception, as it changes no mark. */
function replacedBy(
  decision: Decision,
  member: Member | undefined,
  { marking }: OpenClass,
): string[] | undefined {
  const standings = member ? marking.book.ofStudent(member) : marking.book.ofClass();
  const standing = standings.find((each) => subjectKey(each) === subjectKey(decision));
  if (!standing) return undefined;
  const heads = [...standing.rivals, standing];
  const unseen = heads.find(({ id }) => !decision.replaces?.includes(id));
  if (!unseen || decision.kind === "marker") return heads.map(({ id }) => id);
  throw new StaleView(
    `${unseen.by} has just changed this (${describeDecision(unseen, marking)}). Look, then do that again.`,
  );
}

function itemBasis({ kind, key = "" }: Decision, { marking }: OpenClass): number | undefined {
  return kind === "rubric-item" ? marking.items.get(key)?.yamlPoints : undefined;
}

function checkValue(decision: Decision, member: Member | undefined, { open, desk, items }: Context): void {
  const { assignment } = open.run;
  const criterionCalled = (id: string | undefined) =>
    assignment.rubric.find((each) => each.id === id) ?? refuse(`The rubric has no criterion "${id}".`);
  if (decision.value === null) return;
  switch (decision.kind) {
    case "criterion": {
      const { id, points: most } = criterionCalled(decision.key);
      checkPoints(decision.value.points ?? 0, 0, most);
      // An item that has left the rubric may stay where it already is.
      const had = member?.stored ? (staffMarksOf(member.stored, open.marking).page?.itemIds ?? []) : [];
      const stranger = decision.value.items.find((item) => items.get(item) !== id && !had.includes(item));
      return stranger === undefined ? undefined : refuse(`The criterion "${id}" has no item "${stranger}".`);
    }
    case "rubric-item": {
      const { points: most } = criterionCalled(decision.value.criterion);
      return checkPoints(decision.value.points, -most, most);
    }
    case "total":
      return checkPoints(decision.value, 0, assignment.total);
    case "adjustment":
      return checkPoints(decision.value.points, -assignment.total, assignment.total);
    case "repair":
      return checkPoints(decision.value.penalty, 0, assignment.total);
    case "case":
    case "reveal":
      return assignment.cases.some(({ name }) => name === decision.key)
        ? undefined
        : refuse(`There is no case "${decision.key}".`);
    case "extension":
      return shortensTime(assignment.lateness, decision.value)
        ? refuse("That is before the due time.")
        : undefined;
    case "attempt": {
      const count = member?.stored?.work.handIn.attempts.length ?? 0;
      return Number(decision.value) > count ? refuse(`Choose an attempt from 1 to ${count}.`) : undefined;
    }
    case "roster-id": {
      const file =
        desk.record.byAssignment[assignment.id]?.roster ??
        refuse("The run has no roster. Run `grade again` with --roster.");
      const found = idIndex(readRoster(resolve(desk.out, file)))(decision.value);
      return found.length === 1
        ? undefined
        : refuse(`"${decision.value}" is not the username or number of one student on the roster.`);
    }
    default:
  }
}

function checkPoints(points: number, least: number, most: number): void {
  if (points < least || points > most) refuse(`Give a number of points from ${least} to ${most}.`);
  if (points !== roundPoints(points)) refuse("Give points to two decimal places at most.");
}

function refuse(message: string): never {
  throw new InputError(message);
}
