import type { Roster } from "../../intake/roster/roster.js";
import { InputError } from "../../support/errors.js";
import { headerKey } from "../../support/sheet.js";
import { listed } from "../../support/words.js";
import type { Gradebook, GradeColumn } from "./gradebook.js";

/** The column that the TA named, or the only one. It must be out of the same points as the assignment. */
export function chooseColumn(
  gradebook: Gradebook,
  roster: Roster,
  wanted: string | undefined,
  assignment: { id: string; outOf: number },
): GradeColumn {
  const { file, header } = roster.sheet;
  const refuse = (message: string): InputError => new InputError({ file, line: header.line, message });
  const columns = gradebook.columns(roster);
  if (columns.length === 0) throw refuse(`It has no grade column. Give --roster ${gradebook.source}.`);

  const spellings = ({ index, title }: GradeColumn): string[] => {
    const whole = header.cells[index]!;
    return [title, whole, whole.replace(/\s*<.*/, "")];
  };
  const exact = columns.filter((each) => wanted === undefined || spellings(each).includes(wanted));
  const loose = columns.filter((each) =>
    spellings(each)
      .map(headerKey)
      .includes(headerKey(wanted ?? "")),
  );
  const [column, ...others] = exact.length > 0 ? exact : loose;
  if (!column || others.length > 0) {
    const isRepeated = wanted !== undefined && column !== undefined;
    const names = isRepeated
      ? [column, ...others].map(({ index }) => header.cells[index])
      : columns.map(({ title }) => title);
    const cause = column ? "There are several grade columns" : `There is no grade column "${wanted}"`;
    throw refuse(
      `${cause}. Pass --column with ${listed(
        names.map((name) => `"${name}"`),
        "or",
      )}.`,
    );
  }
  if (column.unfit) throw refuse(`"${column.title}" ${column.unfit}, then download this file again.`);
  if (column.maximum !== undefined && column.maximum !== assignment.outOf) {
    throw refuse(
      `"${column.title}" is out of ${column.maximum} in ${gradebook.title}, but ${assignment.id} is out of ${assignment.outOf}. Make them equal, then download this file again.`,
    );
  }
  return column;
}
