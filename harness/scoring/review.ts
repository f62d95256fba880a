// Why a mark needs a person, and which of those reasons staff have answered.
import type { CriterionMark } from "../core/result.js";
import { roundPoints } from "../core/points.js";
import type { Basis, StaffMarks } from "../core/staff-marks.js";
import { digest } from "../support/digest.js";
import { sum, unique } from "../support/lists.js";
import { shortened } from "../support/words.js";

/** results.json keeps this much of a reason, and an id must be the same for what is read back from there. */
const LONGEST_REASON = 2000;

export function reasonId(reason: string): string {
  return digest(shortened(reason, LONGEST_REASON)).slice(0, 6);
}

/** The automatic marks that an override would now replace. */
export function basisOf(criteria: readonly CriterionMark[]): Required<Basis> {
  const automatic = criteria.filter(({ from }) => from !== "staff");
  return {
    total: roundPoints(sum(criteria.map((criterion) => criterion.automatic))),
    points: Object.fromEntries(automatic.map((criterion) => [criterion.id, criterion.automatic])),
  };
}

/** An override answers one automatic mark. When that mark moves, the override may no longer be fair. */
export function movedOverrides(
  criteria: readonly CriterionMark[],
  { total, points, basis }: StaffMarks,
): string[] {
  const now = basisOf(criteria);
  const moved = (what: string, given?: number, before?: number, after?: number): string[] =>
    given === undefined || before === undefined || after === undefined || before === after
      ? []
      : [`Staff set ${what} to ${given} when its automatic mark was ${before}. That is now ${after}.`];
  if (total !== undefined) return moved("the total", total, basis?.total, now.total);
  return criteria.flatMap(({ id, name }) => moved(name, points.get(id), basis?.points[id], now.points[id]));
}

/** The reasons that nobody has answered. `settled` holds the ids of those settled on the marking page. */
export function unanswered(
  reasons: readonly string[],
  staff: StaffMarks,
  settled: readonly string[],
): string[] {
  const sheetAnswers = (id: string): boolean =>
    staff.seen?.includes(id) ?? (staff.reviewed === true || (staff.total !== undefined && !staff.page));
  return unique(reasons).filter(
    (reason) => !settled.includes(reasonId(reason)) && !sheetAnswers(reasonId(reason)),
  );
}

/** Tells someone whose sheet already says `reviewed` how to answer reasons that came later. */
export function sheetRemedy(open: readonly string[], { seen }: StaffMarks): string[] {
  if (!seen || open.length === 0) return [];
  const list = ["seen", ...unique([...seen, ...open.map(reasonId)])].join("-");
  return [
    `This is new since the marks sheet was filled in. Settle it on the marking page, or put \`${list}\` under \`reviewed\`.`,
  ];
}
