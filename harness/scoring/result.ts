import type { Assignment } from "../core/assignment.js";
import type { Conflict, Edit } from "../core/decision.js";
import type { JudgedWork } from "../core/judged-work.js";
import type { Result, Score } from "../core/result.js";
import type { StaffMarks } from "../core/staff-marks.js";
import { teamNotes } from "../core/team.js";
import { fingerprint } from "../intake/attempts.js";
import { type Choice, chooseWork } from "../intake/choose-work.js";
import { finalMark } from "./final-mark.js";
import { judgementOf, versionOf } from "./marked-version.js";
import { otherAssignmentDoubts } from "./other-assignment.js";
import { staleDecisions, staleRows } from "./other-work.js";
import { repairsOf } from "./proposed-repair.js";
import { reasonId } from "./review.js";
import { scoreWithRulings } from "./rulings.js";
import { scoreJudgement } from "./score.js";

const NOT_RUN =
  "The attempt or repair that staff chose has not been run here yet. Open the marking page, or run `grade again`.";

/** A result, with what the marking page shows of how it came about. */
export interface Marked {
  result: Result;
  choice: Choice;
  conflicts: Conflict[];
  /** The reasons for review that staff can settle. The others stay until their cause is mended. */
  settleable: string[];
  /** The edits to the chosen files, for each version that the mark needs and that has not been judged. */
  unjudged: Edit[][];
}

/** A student's mark. It is a pure function, so one student can be scored again without running anything. */
export function resultOf(work: JudgedWork, assignment: Assignment, staff?: StaffMarks): Result {
  return markWork(work, assignment, staff).result;
}

export function markWork(
  work: JudgedWork,
  assignment: Assignment,
  staff: StaffMarks = { points: new Map() },
): Marked {
  const { choice, handedIn, repair, repairs, automatic, score, waived, unjudged } = automaticPart(
    work,
    assignment,
    staff,
  );
  const fingerprints = { handedIn, marked: choice.work };
  const settled = (staff.page?.settled ?? []).filter((each) => each.work === choice.work).map(({ id }) => id);
  const conflicts = (staff.page?.conflicts ?? []).filter((each) => concerns(each, score, waived, staff));
  const unmatched = staff.rosterId === undefined ? work.unmatched : undefined;
  // A sheet's `reviewed` cannot answer these: they are about the sheet itself, or about the page's decisions.
  const forPage = [
    ...staleRows(staff, fingerprints),
    ...staleDecisions(staff, fingerprints, repair !== undefined),
    ...(staff.page?.misfits ?? []),
    ...repairs.doubts,
  ].filter((reason) => !settled.includes(reasonId(reason)));

  const { open, ...mark } = finalMark(score, assignment, {
    lateDays: choice.lateDays,
    staff,
    settled,
    waived,
    repair: unjudged.length === 0 ? repair : undefined,
    notes: [...teamNotes(work.team), ...choice.notes],
    doubts: [
      ...choice.doubts,
      ...(unmatched?.blocks === false ? [unmatched.text] : []),
      ...(repair ? [] : otherAssignmentDoubts(automatic, choice.files, assignment)),
    ],
    blockers: [
      ...work.blockers,
      ...(unjudged.length > 0 ? [NOT_RUN] : []),
      ...conflicts.filter(({ standing }) => standing.kind !== "marker").map(({ text }) => text),
      ...forPage,
      ...(unmatched?.blocks ? [unmatched.text] : []),
    ],
  });
  const result = {
    assignment: assignment.id,
    student: work.student,
    name: work.name,
    team: work.team,
    ...mark,
    automaticScore: automatic.score,
    parts: choice.parts,
    work: handedIn,
    submittedAt: choice.submittedAt,
    lms: work.lms,
    repair: repairs.proposed,
  };
  return { result, choice, conflicts, settleable: [...forPage, ...open], unjudged };
}

type AutomaticPart = ReturnType<typeof scoreChosen>;
const lastScored = new WeakMap<JudgedWork, { assignment: Assignment; key: string; part: AutomaticPart }>();

/** Most decisions leave this as it was. It is remembered, so that a changed rubric item reaches a large class at once. */
function automaticPart(work: JudgedWork, assignment: Assignment, staff: StaffMarks): AutomaticPart {
  const { attempt, extension, lateDays, acceptRepair, page } = staff;
  const rulings = [[...(page?.faults ?? [])], [...(page?.cases ?? [])], page?.revealed ?? []];
  const key = JSON.stringify([
    attempt,
    extension,
    lateDays,
    acceptRepair,
    page?.repair,
    rulings,
    Object.keys(work.others),
    work.proposals,
  ]);
  const last = lastScored.get(work);
  if (last?.assignment === assignment && last.key === key) return last.part;
  const part = scoreChosen(work, assignment, staff);
  lastScored.set(work, { assignment, key, part });
  return part;
}

function scoreChosen(work: JudgedWork, assignment: Assignment, staff: StaffMarks) {
  const handIn = { ...work.handIn, assignment };
  const choice = chooseWork(handIn, staff);
  const judged = (edits?: Edit[]) => judgementOf(work, versionOf(choice.files, edits));
  const asHandedIn = judged() ?? work.judgement;
  const automatic = scoreJudgement(asHandedIn, assignment);
  const repairs = repairsOf(work, choice.files, assignment, staff, automatic);
  const repair = repairs.accepted;
  const unjudged = [[], ...(repair ? [repair.edits] : [])].filter((edits) => !judged(edits));
  const counted = (unjudged.length === 0 && judged(repair?.edits)) || asHandedIn;
  const { page } = staff;
  const isRuledOn = page && page.faults.size + page.cases.size + page.revealed.length > 0;
  const ruled = isRuledOn
    ? scoreWithRulings(counted, assignment, page)
    : { score: repair ? scoreJudgement(counted, assignment) : automatic, waived: [] };
  return { choice, handedIn: fingerprint(handIn), repair, repairs, automatic, ...ruled, unjudged };
}

/** A dispute about the class holds up only the students whose marks it could change. */
function concerns(
  { standing }: Conflict,
  score: Score,
  waived: AutomaticPart["waived"],
  { page }: StaffMarks,
): boolean {
  const { student, kind, key } = standing;
  if (student !== undefined || waived.some((each) => each.kind === kind && each.key === key)) return true;
  if (kind === "fault") return score.faults.some((fault) => fault.key === key);
  if (kind === "case") return score.cases.some(({ name, passed }) => name === key && !passed);
  return kind !== "rubric-item" || (page?.itemIds ?? []).some((id) => id === key);
}
