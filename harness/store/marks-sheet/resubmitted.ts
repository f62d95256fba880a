import { judgesWork, type MarksRow } from "../../core/staff-marks.js";
import { digest } from "../../support/digest.js";

/** For sheets with no `work` column: the fingerprint that the student's work had when each decision was first read. */
export type FirstSeen = Record<string, string>;

/** Says which of a student's rows were written for other work than `work`, and adds to `now`. */
export function staleRows(
  key: string,
  rows: readonly MarksRow[],
  work: string,
  seen: { before: FirstSeen; now: FirstSeen },
): string[] {
  return rows
    .filter((row) => judgesWork(row.marks))
    .flatMap(({ file, line, marks, work: written }) => {
      const { points, total, reviewed, liftZero } = marks;
      const decision = digest(key, [...points], total, reviewed, liftZero);
      seen.now[decision] = written?.toLowerCase() ?? seen.before[decision] ?? work;
      if (seen.now[decision] === work) return [];
      return [
        `This student has resubmitted since the marks in ${file}:${line} were entered. Check them against the new work, then put \`${work}\` under \`work\` in that row.`,
      ];
    });
}
