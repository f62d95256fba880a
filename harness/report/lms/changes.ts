// Which marks differ from those that the LMS was given, and why.
import type { ChangedMark } from "../../core/class-results.js";
import { signed } from "../../core/signed.js";
import type { ExportedMark, ExportRecord } from "../../store/exports.js";
import { digest } from "../../support/digest.js";
import { unique } from "../../support/lists.js";
import type { ResultSummary } from "../read-results.js";

/** These are compared, but their values mean nothing to a reader. */
const OPAQUE: Record<string, string> = { work: "the work was resubmitted", comments: "the comments changed" };

/** What a mark is made of, under the names by which a change is explained. */
export function partsOf({
  criteria,
  staff = {},
  latePenalty,
  zeroed,
  parts,
  work = "",
  team,
}: ResultSummary): ExportedMark["parts"] {
  const { override, adjustments = [], waived = [], repair, comment, comments } = staff;
  const some = {
    work,
    members:
      team?.members
        .map(({ name }) => name)
        .sort()
        .join(", ") ?? "",
    attempt: unique(parts.map(({ attempt }) => /\d+/.exec(attempt)?.[0])).join(" and "),
    ...Object.fromEntries(criteria.map((each) => [each.name, each.staff ?? each.automatic])),
    "rubric items": criteria
      .flatMap(({ items = [] }) => items.map(({ text, points }) => `${text} (${signed(points)})`))
      .join("; "),
    waived: waived.map(({ title }) => title).join("; "),
    "added points": adjustments.map(({ points, reason }) => `${signed(points)} (${reason})`).join("; "),
    repair: repair ? `accepted, less ${repair.penalty}` : "",
    "zero for": zeroed?.code ?? "",
    "late penalty": latePenalty,
    "total override": override ?? "",
    comments: comment || comments ? digest(comment, comments).slice(0, 8) : "",
  };
  return Object.fromEntries(Object.entries(some).filter(([, value]) => value !== ""));
}

/** What the LMS was last given for each student, by one of their ids. */
export function lastExported(
  records: readonly ExportRecord[],
  by: "student" | "rosterId",
): Map<string, ExportedMark> {
  return new Map(records.flatMap(({ marks }) => marks.map((mark) => [mark[by], mark])));
}

export function whyChanged(before: ExportedMark["parts"], after: ExportedMark["parts"]): string[] {
  if (Object.keys(before).length === 0) return Object.keys(after).length === 0 ? [] : ["work has come in"];
  return unique([...Object.keys(after), ...Object.keys(before)])
    .filter((name) => before[name] !== after[name])
    .map((name) =>
      Object.hasOwn(OPAQUE, name)
        ? String(OPAQUE[name])
        : `${name}: ${before[name] ?? "none"} → ${after[name] ?? "none"}`,
    );
}

export function changedMarks(
  results: readonly ResultSummary[],
  records: readonly ExportRecord[],
): ChangedMark[] {
  const exported = lastExported(records, "student");
  // Whoever was given zero for handing in nothing was known only by the roster's id and name.
  const zeros = [...lastExported(records, "rosterId").values()].filter(
    ({ parts }) => Object.keys(parts).length === 0,
  );
  return results.flatMap((result) => {
    const { assignment, student, name, score, needsReview, pending, staff } = result;
    const names = [name, ...(result.team?.members.map((member) => member.name) ?? [])];
    const before = exported.get(student) ?? zeros.find((each) => names.includes(each.name));
    if (!before) return [];
    const why = whyChanged(before.parts, partsOf(result));
    if (before.points === score && why.length === 0) return [];
    if (needsReview || pending > 0 || staff?.hold) why.push("it cannot be exported yet");
    return [{ assignment, student, name, from: before.points, to: score, why }];
  });
}
