import type { Assignment } from "../core/assignment.js";
import type { Finding } from "../core/finding.js";
import { faultKey, type Judgement } from "../core/judgement.js";
import type { Result, Score } from "../core/result.js";
import type { PageMarks } from "../core/staff-marks.js";
import { titleOfFault } from "./describe-decision.js";
import { scoreJudgement } from "./score.js";

type Rulings = Pick<PageMarks, "faults" | "cases" | "revealed">;
export type Waived = NonNullable<NonNullable<Result["staff"]>["waived"]>;

/** Scores a judgement as if what staff waived had never been found, so that it shows as no deduction. */
export function scoreWithRulings(
  judgement: Judgement,
  assignment: Assignment,
  rulings: Rulings,
): { score: Score; waived: Waived } {
  const score = scoreJudgement(ruledOn(judgement, rulings), assignment);
  const failed = new Set(
    judgement.cases.filter(({ findings }) => findings.length > 0).map(({ name }) => name),
  );
  const found = new Set([...judgement.examples, ...judgement.findings].map(faultKey));
  const cases = score.cases.map((each) => ({
    ...each,
    hidden: each.hidden && !rulings.revealed.includes(each.name),
    ...(each.passed && failed.has(each.name) && { waived: true as const }),
  }));
  const waived = (kind: "fault" | "case", all: Rulings["faults"], had: ReadonlySet<string>): Waived =>
    [...all]
      .filter(([key, { ruling }]) => ruling === "waived" && had.has(key))
      .map(([key, { reason }]) => ({
        kind,
        key,
        title: kind === "case" ? key : titleOfFault(key, assignment),
        reason,
      }));
  return {
    score: { ...score, cases },
    waived: [...waived("fault", rulings.faults, found), ...waived("case", rulings.cases, failed)],
  };
}

function ruledOn(judgement: Judgement, { faults, cases }: Rulings): Judgement {
  const rule = (finding: Finding, caseName?: string): Finding[] => {
    const rulings = [faults.get(faultKey(finding)), caseName === undefined ? undefined : cases.get(caseName)];
    if (rulings.some((each) => each?.ruling === "waived")) return [];
    return [finding.unsure && rulings.some(Boolean) ? { ...finding, unsure: undefined } : finding];
  };
  const verdicts = judgement.cases.map(({ name, findings }) => ({
    name,
    findings: findings.flatMap((finding) => rule(finding, name)),
  }));
  const left = verdicts.flatMap(({ findings }) => findings);
  const examples = judgement.examples.flatMap((example) => {
    const other = left.find((finding) => faultKey(finding) === faultKey(example));
    return other ? [rule(example, example.case)[0] ?? other] : [];
  });
  return {
    ...judgement,
    cases: verdicts,
    examples,
    findings: judgement.findings.flatMap((each) => rule(each)),
  };
}
