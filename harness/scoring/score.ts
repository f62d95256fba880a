import { type Assignment, type Criterion, maxPoints } from "../core/assignment.js";
import { faultTitle, type FaultTitles } from "../core/fault-titles.js";
import type { Finding } from "../core/finding.js";
import { faultKey, type Judgement } from "../core/judgement.js";
import { roundPoints, roundToTotal } from "../core/points.js";
import type { CaseResult, CriterionMark, Fault, Score } from "../core/result.js";
import { groupBy, sum, unique } from "../support/lists.js";
import { type CaseValue, type Loss, roundCaseValues, roundLosses } from "./case-values.js";

const ALWAYS_REVIEWED = new Set(["grader-error", "no-program", "does-not-build"]);

/** Applies the rubric. Every point that is not earned or pending is put down to exactly one fault. */
export function scoreJudgement(judgement: Judgement, assignment: Assignment): Score {
  const verdicts = new Map(judgement.cases.map(({ name, findings }) => [name, findings]));
  const marked = assignment.rubric.map((criterion) => {
    const exact = listLosses(criterion, assignment, verdicts, judgement.findings);
    const mark = markCriterion(criterion, exact);
    const losses = roundLosses(exact, mark);
    return { mark, losses, values: roundCaseValues(casePoints(criterion, assignment), losses) };
  });
  const criteria = marked.map(({ mark }) => mark);
  const caseValues = marked.map(({ values }) => values);
  const earned = roundPoints(sum(criteria.map((criterion) => criterion.automatic)));
  const pending = roundPoints(sum(criteria.map((criterion) => criterion.pending)));
  const findings = [...judgement.cases.flatMap((verdict) => verdict.findings), ...judgement.findings];
  const zero = findings.find((finding) => assignment.zeroFor.includes(finding.code) && !finding.unsure);
  const reviewReasons = reasonsToReview(judgement, zero, assignment.faultTitles);

  const faults = listFaults(
    judgement,
    marked.flatMap(({ losses }) => losses),
    maxPoints(assignment) - earned - pending,
    assignment.faultTitles,
  );
  if (!zero && criteria.some(({ bonus }) => bonus))
    flagBonusFaults(
      faults,
      marked.flatMap(({ mark, losses }) => (mark.bonus ? [] : losses)),
    );
  const zeroFault = zero && faults.find((fault) => fault.key === faultKey(zero));
  if (zeroFault) zeroFault.pointsLost = roundPoints(zeroFault.pointsLost + earned + pending);

  return {
    score: zero ? 0 : earned,
    outOf: assignment.total,
    pending: zero ? 0 : pending,
    needsReview: reviewReasons.length > 0,
    reviewReasons,
    ...(zero && { zeroed: { code: zero.code, otherwise: earned } }),
    criteria,
    cases: assignment.cases.map(({ name, hidden, criterion }) => ({
      name,
      passed: verdicts.get(name)?.length === 0,
      pending: findDeciding(verdicts.get(name))?.unsure === true,
      hidden,
      criterion,
      ...casePointsShown(name, caseValues),
    })),
    faults: faults.toSorted((a, b) => b.pointsLost - a.pointsLost),
    findings,
    notes: judgement.notes,
  };
}

/** Only the `criteria` of a score, which take far less work than the whole. */
export function markCriteria(judgement: Judgement, assignment: Assignment): CriterionMark[] {
  const verdicts = new Map(judgement.cases.map(({ name, findings }) => [name, findings]));
  return assignment.rubric.map((criterion) =>
    markCriterion(criterion, listLosses(criterion, assignment, verdicts, judgement.findings)),
  );
}

/** A fault that costs points, but none in a required criterion, only forgoes a bonus. */
function flagBonusFaults(faults: Fault[], requiredLosses: readonly Loss[]): void {
  const costly = new Set(
    requiredLosses.filter(({ points }) => points > 0).map(({ finding }) => faultKey(finding)),
  );
  for (const fault of faults) if (fault.pointsLost > 0 && !costly.has(fault.key)) fault.isBonus = true;
}

function casePointsShown(
  name: string,
  criteria: readonly Map<string, CaseValue>[],
): Pick<CaseResult, "points" | "earned"> {
  let [worth, credited] = [0, 0];
  for (const values of criteria) {
    const value = values.get(name);
    worth += value?.worth ?? 0;
    credited += value?.credited ?? 0;
  }
  const [points, earned] = [roundPoints(worth), roundPoints(credited)];
  return earned > 0 ? { points, earned } : { points };
}

const pointsByCriterion = new WeakMap<
  Criterion,
  { cases: Assignment["cases"]; points: Map<string, number> }
>();

/** What each case is worth in a criterion. One that no case names follows all the cases but a bonus's. */
function casePoints(criterion: Criterion, { cases, rubric }: Assignment): Map<string, number> {
  const known = pointsByCriterion.get(criterion);
  if (known?.cases === cases) return known.points;
  const own = cases.filter((each) => each.criterion === criterion.id && each.weight > 0);
  const bonuses = rubric.filter(({ bonus }) => bonus).map(({ id }) => id);
  const followed = own.length > 0 ? own : cases.filter((each) => !bonuses.includes(each.criterion));
  const counted = criterion.from === "cases" ? followed : [];
  const weight = sum(counted.map((each) => each.weight)) || 1;
  const points = new Map(counted.map((each) => [each.name, (criterion.points * each.weight) / weight]));
  pointsByCriterion.set(criterion, { cases, points });
  return points;
}

/** A case is lost once, to its first certain finding. */
function findDeciding(findings: readonly Finding[] = []): Finding | undefined {
  return findings.find((finding) => !finding.unsure) ?? findings[0];
}

function listLosses(
  criterion: Criterion,
  assignment: Assignment,
  verdicts: ReadonlyMap<string, Finding[]>,
  general: readonly Finding[],
): Loss[] {
  const losses: Loss[] = [];
  let left = criterion.points;
  const lose = (finding: Finding, asked: number, name?: string): number => {
    const points = Math.max(0, Math.min(asked, left));
    losses.push({ finding, points, case: name });
    left -= points;
    return points;
  };
  for (const [name, points] of casePoints(criterion, assignment)) {
    const finding = findDeciding(verdicts.get(name));
    if (finding) lose(finding, points * (1 - (finding.credit ?? 0)), name);
  }
  for (const [code, most] of Object.entries(criterion.deductions)) {
    let allowance = most - lostToJointCodes(code, criterion, losses);
    for (const finding of general.filter((each) => each.code === code)) {
      allowance -= lose(finding, Math.min(allowance, most * (finding.share ?? 1)));
    }
  }
  // When the grader failed outright, it checked nothing that a criterion could be awarded for.
  const failure = general.find((finding) => finding.code === "grader-error" || finding.code === "no-program");
  if (failure && criterion.from === "checks") lose(failure, left);
  return losses;
}

function lostToJointCodes(code: string, { jointCodes }: Criterion, losses: readonly Loss[]): number {
  if (!jointCodes?.includes(code)) return 0;
  const joint = losses.filter(({ finding }) => jointCodes.includes(finding.code));
  return sum(joint.map(({ points }) => points));
}

function markCriterion({ id, name, from, points, bonus }: Criterion, losses: readonly Loss[]): CriterionMark {
  const total = (unsure: boolean): number =>
    sum(losses.filter(({ finding }) => Boolean(finding.unsure) === unsure).map((loss) => loss.points));
  const left = roundPoints(points - total(false));
  const pending = from === "staff" ? left : roundPoints(total(true));
  const mark = {
    id,
    name,
    from,
    outOf: points,
    automatic: Math.max(0, roundPoints(left - pending)),
    pending,
  };
  return bonus ? { ...mark, name: /bonus|extra/i.test(name) ? name : `${name} (bonus)`, bonus } : mark;
}

function listFaults(
  judgement: Judgement,
  losses: readonly Loss[],
  totalLost: number,
  titles: FaultTitles,
): Fault[] {
  const certain = groupBy(
    losses.filter(({ finding }) => !finding.unsure),
    ({ finding }) => faultKey(finding),
  );
  const groups = [...groupBy([...judgement.examples, ...judgement.findings], faultKey)];
  const lost = roundToTotal(
    groups.map(([key]) => sum((certain.get(key) ?? []).map((loss) => loss.points))),
    totalLost,
  );
  return groups.map(([key, [example]], index) => {
    const { code } = example;
    const isFirstOfCode = groups.findIndex(([, [other]]) => other.code === code) === index;
    return {
      key,
      code,
      title: faultTitle(example, titles),
      cases: judgement.cases
        .filter((verdict) => verdict.findings.some((finding) => faultKey(finding) === key))
        .map((verdict) => verdict.name),
      pointsLost: lost[index] ?? 0,
      example,
      diagnoses: isFirstOfCode ? judgement.diagnoses.filter((diagnosis) => diagnosis.code === code) : [],
    };
  });
}

function reasonsToReview(judgement: Judgement, zero: Finding | undefined, titles: FaultTitles): string[] {
  const doubts = [...judgement.examples, ...judgement.findings].filter(
    (finding) => finding.unsure === true || ALWAYS_REVIEWED.has(finding.code),
  );
  return unique([
    ...(zero ? [`${faultTitle(zero, titles)}, which earns zero. Confirm it.`] : []),
    ...doubts.map((finding) => finding.message),
    ...judgement.notes.filter((note) => note.needsReview).map((note) => note.text),
  ]);
}
