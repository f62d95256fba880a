// Grids that are printed as Python lists.

/** Up to three bare numbers are more likely a position, such as `(3, 4)`, than a row. */
const LONGEST_POSITION = 3;
/** After a label, as in `board: [...]`, a list counts as a row only if it is drawn 15 cells wide or more. */
const SHORTEST_LABELLED_ROW = 31;

const QUOTED_CELL = String.raw`(?:[bu]?'[^'\n]{0,3}'|"[^"\n]{0,3}"|-?\d\.?|None|False)`;
const LIST_ROW = new RegExp(String.raw`[[(]\s*${QUOTED_CELL}(?:[,\s]+${QUOTED_CELL})*,?\s*[\])]`, "g");

/** `['a', ' ', 0]` and NumPy's wrapped rows have cells of uneven width, so they are redrawn as `|a| | |`. */
export function listsAsRows(text: string): string {
  if (!/[[(]\s*['"\dNFb]/.test(text)) return text;
  const marked = text.replace(LIST_ROW, (list) => {
    const cells = list.match(new RegExp(QUOTED_CELL, "g")) ?? [];
    const inner = cells.map((cell) => (/['"]$/.test(cell) ? cell.replace(/^[bu]?.|.$/g, "").trim() : ""));
    const isRow =
      inner.every((cell) => !/[a-z]{2}/i.test(cell)) &&
      (cells.length > LONGEST_POSITION || /['"]/.test(list));
    return isRow
      ? `\u0002|${inner.map((cell) => (/^[a-z]$/i.test(cell) ? cell : " ")).join("|")}|\u0003`
      : list;
  });
  const rows = marked.replace(/\u0003[,\s]*\u0002/g, "\u0003\n\u0002");
  return rows.replace(/^([^\u0002\n]*)\u0002([^\u0003\n]*)\u0003.*$/gm, (_, before: string, row: string) =>
    /[a-z]{2}/i.test(before) && !/array|row/i.test(before)
      ? `${before}${row.length >= SHORTEST_LABELLED_ROW ? `\n${row}` : ""}`
      : row,
  );
}

/** A list of equally long strings, as `pprint` shows it, is a row to each string. */
export function stringListsAsRows(text: string): string {
  return text.replace(/\[\s*'[^'\n]{10,}'(?:,\s*'[^'\n]{10,}'){2,}\s*\]/g, (list) => {
    const rows = [...list.matchAll(/'([^']*)'/g)].map(([, row = ""]) => row);
    const isGrid =
      rows.every((row) => row.length === rows[0]?.length) && rows.some((row) => /[^a-z]/i.test(row));
    return isGrid ? `\n${rows.map((row) => `|${row}|`).join("\n")}\n` : list;
  });
}
