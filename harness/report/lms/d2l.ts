import { columnNamed, type Roster } from "../../intake/roster/roster.js";
import { bareId, parseNumber } from "../../support/sheet.js";
import type { Gradebook } from "./gradebook.js";

function idColumns({ sheet }: Roster): { header: string; index: number }[] {
  return ["OrgDefinedId", "Username"]
    .map((header) => ({ header, index: columnNamed(sheet, header.toLowerCase()) }))
    .filter(({ index }) => index >= 0);
}

export const d2l: Gradebook = {
  title: "D2L",
  source: "D2L's grade export, with Points grade ticked",

  columns: ({ sheet }) =>
    sheet.header.cells.flatMap((header, index) => {
      const title = /^(.*?)\s+Points Grade\b/i.exec(header)?.[1];
      const maximum = parseNumber(/Max\W?Points\W*([\d.,]+)/i.exec(header)?.[1] ?? "");
      return title === undefined ? [] : [{ index, title, maximum }];
    }),

  refusal: ({ row }, roster) =>
    idColumns(roster).some(({ index }) => bareId(row.cells[index] ?? ""))
      ? undefined
      : "the roster gives no username and no OrgDefinedId",

  table(roster, column, grades) {
    const ids = idColumns(roster);
    return [
      [...ids.map(({ header }) => header), roster.sheet.header.cells[column.index]!, "End-of-Line Indicator"],
      ...grades.map(({ entry, points }) => [
        ...ids.map(({ index }) => bareId(entry.row.cells[index] ?? "").replace(/^(?=.)/, "#")),
        String(points),
        "#",
      ]),
    ];
  },
};
