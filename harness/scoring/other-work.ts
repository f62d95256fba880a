// Marks that were given for other work than what now counts.
import type { StaffMarks } from "../core/staff-marks.js";
import { unique } from "../support/lists.js";
import { listed } from "../support/words.js";

/** The fingerprints of all that was handed in, and of the attempts that count. */
interface Fingerprints {
  handedIn: string;
  marked: string;
}

/** A row is still right if staff chose the very attempt that it was written for. */
export function staleRows({ rows = [], attempt }: StaffMarks, { handedIn, marked }: Fingerprints): string[] {
  return rows
    .filter(({ work }) => work !== handedIn && !(attempt !== undefined && work === marked))
    .map(
      ({ file, line }) =>
        `This student has resubmitted since the marks in ${file}:${line} were entered. Check them against the new work, then put \`${handedIn}\` under \`work\` in that row.`,
    );
}

/** Each reason names the new work, so that settling it does not answer a later resubmission. */
export function staleDecisions(
  { page }: StaffMarks,
  { handedIn, marked }: Fingerprints,
  isRepaired: boolean,
): string[] {
  if (!page) return [];
  const markers = unique(page.judged.filter(({ work }) => work !== marked).map(({ by }) => by)).sort();
  return [
    markers.length > 0 &&
      `${listed(markers)} marked other work than what now counts (\`${marked}\`). Check those marks against it.`,
    page.attemptWork !== undefined &&
      page.attemptWork !== handedIn &&
      `This student has resubmitted (\`${handedIn}\`) since the attempt was chosen. Check the choice.`,
    page.repair !== undefined &&
      !isRepaired &&
      `The repair was made for another program than the one that now counts (\`${marked}\`), so it is not applied.`,
  ].filter((reason) => reason !== false);
}
