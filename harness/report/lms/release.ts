import { joinRoster } from "../../intake/roster/join.js";
import { nameWords } from "../../intake/roster/names.js";
import type { Roster, RosterEntry } from "../../intake/roster/roster.js";
import { InputError } from "../../support/errors.js";
import { parseNumber } from "../../support/sheet.js";
import { listed, plural } from "../../support/words.js";
import type { ResultSummary } from "../read-results.js";
import type { Grade, Gradebook, GradeColumn } from "./gradebook.js";

export interface LeftOut {
  student: string;
  name: string;
  reason: string;
}

export interface Release {
  /** In the roster's order. A non-submitter's has no result. */
  grades: (Grade & { result?: ResultSummary })[];
  leftOut: LeftOut[];
}

export interface ReleaseRules {
  gradebook: Gradebook;
  column: GradeColumn;
  missing: "skip" | "zero";
  isExcused: (entry: RosterEntry) => boolean;
}

/** Sorts a class into marks that are safe to publish and students to leave out. An import can publish at once. */
export function release(results: readonly ResultSummary[], roster: Roster, rules: ReleaseRules): Release {
  const claimants = results.map(({ student, lms, staff }) => ({
    student,
    name: lms?.name ?? student,
    lms: lms?.kind,
    rosterId: staff?.rosterId,
  }));
  const { matches, absent } = joinRoster(claimants, roster);
  if (absent.length === roster.entries.length) {
    const message = "No submission matches anyone in it. Is it the roster of this course and assignment?";
    throw new InputError({ file: roster.sheet.file, message });
  }
  const { grades, leftOut }: Release = { grades: [], leftOut: [] };

  for (const [index, result] of results.entries()) {
    const match = matches[index]!;
    const reasons = [
      result.needsReview && "needs review",
      result.pending > 0 && `${plural(result.pending, "point")} pending`,
      result.staff?.hold && "on hold",
      match.entry ? rules.gradebook.refusal?.(match.entry, roster) : unmatched(match.candidates),
    ].filter((reason) => typeof reason === "string");
    if (match.entry && reasons.length === 0) {
      grades.push({ entry: match.entry, points: result.score, comment: overallComment(result), result });
    } else {
      leftOut.push({ student: result.student, name: result.name, reason: reasons.join("; ") });
    }
  }

  const strangers = claimants.filter((_, index) => !matches[index]!.entry);
  const strangersWords = new Set(strangers.flatMap(({ name }) => nameWords(name)));
  for (const entry of absent) {
    const doubt = rules.missing === "zero" && reasonAgainstZero(entry, roster, rules, strangersWords);
    const reason = doubt ? `handed in nothing, but gets no zero: ${doubt}` : "handed in nothing";
    if (rules.missing === "zero" && !doubt) grades.push({ entry, points: 0 });
    else leftOut.push({ student: entry.id, name: entry.name, reason });
  }
  return { grades: grades.sort((a, b) => a.entry.row.line - b.entry.row.line), leftOut };
}

function overallComment({ staff }: ResultSummary): string | undefined {
  const overall = (staff?.comments ?? []).filter(({ criterion, source }) => !criterion && !source);
  return [staff?.comment, ...overall.map(({ text }) => text)].filter(Boolean).join("\n\n") || undefined;
}

function unmatched(candidates: readonly RosterEntry[]): string {
  const ids = candidates.map(({ id }) => id);
  return ids.length === 0 ? "not on the roster" : `may or may not be ${listed(ids, "or")} on the roster`;
}

function reasonAgainstZero(
  entry: RosterEntry,
  roster: Roster,
  { gradebook, column, isExcused }: ReleaseRules,
  strangersWords: ReadonlySet<string>,
): string | undefined {
  const present = entry.row.cells[column.index] ?? "";
  if (isExcused(entry)) return "staff gave a hold or an extension";
  if (present !== "" && present !== "-" && parseNumber(present) !== 0)
    return `the LMS already has ${present}`;
  if (entry.timing?.isExtended) return "the LMS shows an extension";
  if (entry.timing?.isSubmitted) return "the LMS shows a submission that is not in the download";
  if (nameWords(entry.name).some((word) => strangersWords.has(word))) {
    return "a submission under a similar name matches nobody";
  }
  return gradebook.refusal?.(entry, roster);
}
