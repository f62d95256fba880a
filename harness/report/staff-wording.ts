// The sentences about staff decisions that the page and the text version share.
import { roundPoints } from "../core/points.js";
import { sum } from "../support/lists.js";
import type { Mark } from "./student-view.js";
import { points } from "./wording.js";

/** What staff added or took, as rows below the criteria. With those and lateness they add up to the mark. */
export function addedRows({
  criteria,
  staff = {},
  score,
  latePenalty = 0,
  zeroed,
}: Mark): { label: string; points: number }[] {
  const rows = [
    ...(staff.adjustments ?? []).map(({ reason, points: amount }) => ({ label: reason, points: amount })),
    ...(staff.repair?.penalty
      ? [
          {
            label: staff.repair.proposed ? "Repair of your program" : "Repair by course staff",
            points: -staff.repair.penalty,
          },
        ]
      : []),
  ];
  // A zero or a staff total takes the place of these.
  if (rows.length === 0 || zeroed || staff.override !== undefined) return [];
  const summed = sum([
    ...criteria.map((each) => each.staff ?? each.automatic),
    ...rows.map((row) => row.points),
  ]);
  const cut = roundPoints(score + latePenalty - summed);
  const label = cut > 0 ? "A mark cannot be below zero" : "A mark cannot be above full points";
  return cut === 0 ? rows : [...rows, { label, points: cut }];
}

/** The rubric items and comments of each criterion that has any. */
export function criterionNotes({ criteria, staff }: Mark) {
  return criteria
    .map(({ id, name, items = [] }) => ({
      name,
      items,
      comments: (staff?.comments ?? []).filter(({ criterion }) => criterion === id),
    }))
    .filter(({ items, comments }) => items.length + comments.length > 0);
}

/** Also those on a criterion that has since left the rubric. */
export function overallComments({ criteria, staff }: Mark): string[] {
  const own = (staff?.comments ?? []).filter(
    ({ criterion, source }) => !source && !criteria.some(({ id }) => id === criterion),
  );
  return own.map(({ text }) => text);
}

export function lineComments({ staff }: Mark) {
  return (staff?.comments ?? [])
    .flatMap(({ text, source }) => (source ? [{ text, ...source }] : []))
    .sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
}

export function waivedSentences({ staff }: Mark): string[] {
  return (staff?.waived ?? []).map(
    ({ kind, title, reason }) =>
      `Course staff waived the ${kind} “${title}”, so it costs you nothing.${reason ? ` Their reason: ${reason}` : ""}`,
  );
}

export function repairSentence({ staff, automaticScore }: Mark): string {
  const { penalty = 0, reason, proposed } = staff?.repair ?? {};
  const cost = penalty > 0 ? `, less ${points(penalty)}` : "";
  const who = proposed ? "The grader found" : "Course staff made";
  return `${who} the change below, and marked the changed program${cost}. As handed in, its automatic mark was ${automaticScore}.${reason ? ` Their note: ${reason}` : ""}`;
}
