import type { Assignment } from "../../core/assignment.js";
import type { Judgement } from "../../core/judgement.js";
import { faultKey } from "../../core/judgement.js";
import { markCriteria } from "../../scoring/score.js";
import { groupBy, minBy, sum, unique } from "../../support/lists.js";
import { listed, shortened } from "../../support/words.js";

/** In a smaller class, a shared mistake is as likely as a faulty case. */
const MIN_CLASS_SIZE_TO_WARN = 3;
/** A failure is reported if more than this share of the class has it. */
const SHARED_FAILURE_SHARE = 0.5;
/** A share of the points that cases give. A real class does better than this even on a hard assignment. */
const MIN_PLAUSIBLE_MEAN = 0.1;
const MAX_CASES_NAMED = 4;

/** Signs that the fault lies with the assignment and not with the class. */
export function listClassWarnings(assignment: Assignment, judgements: readonly Judgement[]): string[] {
  const own = unique(judgements.flatMap(({ warnings = [] }) => warnings));
  if (judgements.length < MIN_CLASS_SIZE_TO_WARN) return own;
  return [...own, ...warnOfSharedFailures(assignment, judgements), ...warnOfLowMean(assignment, judgements)];
}

/** Students who fail a case with the very same message have most likely met a mistake in the case or the handout. */
function warnOfSharedFailures({ id }: Assignment, judgements: readonly Judgement[]): string[] {
  const failures = judgements.flatMap(({ cases }) => cases.flatMap(({ findings }) => findings.slice(0, 1)));
  const alike = groupBy(failures, (finding) =>
    JSON.stringify([finding.case, faultKey(finding), finding.message.replace(/ at line \d+ of \S+/, "")]),
  );
  const shared = [...alike.values()].filter(
    ({ length }) => length >= MIN_CLASS_SIZE_TO_WARN && length > SHARED_FAILURE_SHARE * judgements.length,
  );
  const worst = minBy(shared, ({ length }) => -length);
  if (!worst) return [];
  const names = unique([worst, ...shared].map(([finding]) => `"${finding.case}"`));
  const others = names.slice(1, MAX_CASES_NAMED);
  if (names.length > MAX_CASES_NAMED) others.push(`${names.length - MAX_CASES_NAMED} more`);
  const more = others.length > 0 ? ` Most of the class also fails ${listed(others)} in one way.` : "";
  return [
    `${id}: ${worst.length} of ${judgements.length} submissions fail ${names[0]} in the same way: ${shortened(worst[0].message, 200)}${more} Check the cases and the model against the handout.`,
  ];
}

function warnOfLowMean(assignment: Assignment, judgements: readonly Judgement[]): string[] {
  const criteria = judgements
    .flatMap((judgement) => markCriteria(judgement, assignment))
    .filter(({ from }) => from === "cases");
  const share = sum(criteria.map(({ automatic }) => automatic)) / sum(criteria.map(({ outOf }) => outOf));
  if (!(share < MIN_PLAUSIBLE_MEAN)) return [];
  return [
    `${assignment.id}: the class earns only ${Math.round(100 * share)}% of the cases' points. Check that this is the right assignment, and run \`grade preview ${assignment.id}\`.`,
  ];
}
