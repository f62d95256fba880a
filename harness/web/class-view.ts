import { type Conflict, inForce, type Standing } from "../core/decision.js";
import { roundPoints } from "../core/points.js";
import { mainFileName } from "../languages/source-files.js";
import { statusOf } from "../report/status.js";
import { isDisputed } from "../scoring/decision-book.js";
import { describeDecision, describeValue, type Names, titleOfFault } from "../scoring/describe-decision.js";
import { markersConflict } from "../scoring/staff-marks.js";
import { groupPairs, SCORE_EXPLAINED } from "../similarity/groups.js";
import { groupBy, sum, unique } from "../support/lists.js";
import type { ClassView, ConflictView, Described, Row } from "./api.js";
import type { Member, OpenClass } from "./open-class.js";

const MOST_COMMENTS = 300;

/** With `since`, only the rows that changed after that revision. */
export function classView(
  open: OpenClass,
  since: number | undefined,
): Omit<ClassView, "assignments" | "notices" | "outOfDate"> {
  const { members, marking, run } = open;
  const { assignment } = run;
  const rows = members
    .filter(({ revision }) => since === undefined || revision > since)
    .map((member) => rowOf(member, open));
  const comments = members.flatMap(({ marked }) => marked?.result.staff?.comments ?? []);
  const classWide = marking.book.ofClass();
  return {
    id: assignment.id,
    title: assignment.title,
    total: assignment.total,
    language: assignment.language,
    mainFile: mainFileName(assignment),
    criteria: assignment.rubric,
    items: [...marking.items.values()].filter(({ removed }) => !removed),
    rows,
    isPartial: since !== undefined,
    faultTitles: Object.fromEntries(
      unique(rows.flatMap(({ faults }) => faults)).map((key) => [key, titleOfFault(key, assignment)]),
    ),
    decisions: classWide.map((standing) => described(standing, marking)),
    conflicts: classWide
      .filter(isDisputed)
      .map((standing) => conflictView(markersConflict(standing, marking), marking)),
    comments: [...groupBy(comments, ({ text }) => text)]
      .sort(([, a], [, b]) => b.length - a.length)
      .slice(0, MOST_COMMENTS)
      .map(([text]) => text),
    similar: groupPairs(run.similar).map(({ students, pairs }) => ({
      students,
      pairs: pairs.map((pair) => ({ students: pair.students, score: pair.score })),
    })),
    similarityExplained: SCORE_EXPLAINED,
    pastNames: run.past.map(({ student, name }) => [student, name]),
  };
}

function rowOf(member: Member, { marking }: OpenClass): Row {
  const { student, name, marked } = member;
  const result = marked?.result;
  const own = marking.book.ofStudent(member);
  const criteria = inForce(own, "criterion");
  const given = (result?.criteria ?? []).filter(({ from }) => from === "staff").map(({ staff }) => staff);
  const isMarked = given.length > 0 && !given.includes(undefined);
  return {
    student,
    name,
    members: result?.team?.members,
    status: result ? statusOf(result) : "absent",
    score: result?.score ?? 0,
    automatic: result?.automaticScore ?? 0,
    staffPoints: isMarked ? roundPoints(sum(given.map((points) => points ?? 0))) : undefined,
    lateDays: result?.lateDays ?? 0,
    faults: result?.faults.map(({ key }) => key) ?? [],
    items: criteria.flatMap(({ value }) => value.items),
    marker: inForce(own, "marker")[0]?.value,
    markedBy: unique(criteria.map(({ by }) => by)),
    hasProposal: result?.repair !== undefined && !result.repair.isDeclined && !result.staff?.repair,
    hasConflict: marked ? marked.conflicts.length > 0 : own.some(isDisputed),
  };
}

export function described(standing: Standing, names: Names): Described {
  return { ...standing, text: describeDecision(standing, names) };
}

export function conflictView(conflict: Conflict, names: Names): ConflictView {
  const { standing, sheet } = conflict;
  const sides = sheet === undefined ? [...standing.rivals, standing] : [standing];
  return {
    ...conflict,
    sides: sides.map((each) => ({ label: `${each.by}: ${describeValue(each, names)}`, value: each.value })),
  };
}
