import type { Assignment } from "../../core/assignment.js";
import { daysLate, isPastCutOff } from "../../core/lateness.js";
import { roundPoints } from "../../core/points.js";
import type { Score } from "../../core/result.js";
import { forStudent } from "../../report/student-view.js";
import { renderText } from "../../report/text/render.js";
import { printable } from "../../support/printable.js";

/** The parts of Gradescope's submission_metadata.json that matter here. */
export interface Metadata {
  created_at?: string;
  assignment?: { due_date?: string };
  /** A student with an extension has a due date of their own. */
  users?: { assignment?: { due_date?: string } | null }[];
}

// Gradescope's default format renders HTML, and students' output is in these fields.
const AS_TEXT = { output_format: "text" } as const;

/** Gradescope's results.json. Criteria that need a person are left to its manual questions. */
export function gradescopeResults(score: Score, assignment: Assignment, metadata: Metadata): object {
  const due = metadata.users?.[0]?.assignment?.due_date ?? metadata.assignment?.due_date;
  const lateDays =
    due && metadata.created_at ? daysLate(metadata.created_at, { ...assignment.lateness, due }) : 0;
  const pastCutOff = isPastCutOff(lateDays, assignment.lateness) || undefined;
  const asked = pastCutOff
    ? Infinity
    : (lateDays * assignment.lateness.percentPerDay * assignment.total) / 100;
  const latePenalty = roundPoints(Math.min(score.score, asked));
  const mark = { ...score, score: roundPoints(score.score - latePenalty), lateDays, latePenalty, pastCutOff };
  const { findings } = forStudent(mark);
  const cases = mark.cases.map(({ name, passed, points }) => ({
    name: printable(name),
    score: passed ? points : 0,
    max_score: points,
    status: passed ? "passed" : "failed",
    output: findings
      .flatMap((finding) =>
        !passed && finding.case === name
          ? [printable([finding.input, finding.message].filter(Boolean).join(": "))]
          : [],
      )
      .join("\n"),
    visibility: "visible",
  }));
  const review = {
    name: "Needs review by staff",
    status: "failed",
    output: mark.reviewReasons.map((reason) => printable(reason)).join("\n"),
    visibility: "hidden",
  };
  return {
    score: mark.score,
    output: renderText(mark, assignment, { briefCases: true }),
    ...AS_TEXT,
    test_output_format: "text",
    test_name_format: "text",
    visibility: "visible",
    stdout_visibility: "hidden",
    tests: [...(mark.needsReview ? [review] : []), ...cases].map((test) => ({ ...test, ...AS_TEXT })),
  };
}
