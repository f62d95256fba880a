// Turns printed text into lines in which every row of a grid lines up, whatever was put round the rows.
import { mostCommon, range } from "../../../support/lists.js";

/** Stands for a ruler: a line that is neither a row nor a message. */
export const RULER = "\u0001";

const QUOTED_CELL = String.raw`(?:[bu]?'[^'\n]{0,3}'|"[^"\n]{0,3}"|-?\d\.?|None|False)`;
const LIST_ROW = new RegExp(String.raw`[[(]\s*${QUOTED_CELL}(?:[,\s]+${QUOTED_CELL})*,?\s*[\])]`, "g");
const WORDED_LABEL = /^\s*(row|line|r)(?=\s*\d)/;
const FEWEST_LABELS = 15;
const BORDER_RUN = 10;

/** Ways to deal with row numbers and uneven cells. The first that gives a sound grid is the program's. */
export const VIEWS = {
  "labels in a column": (line: string): string => line.replace(/\d/g, " "),
  "labels glued on": (line: string): string => line.replace(/\d/g, ""),
  "glued on the left": (line: string): string => line.replace(/\d+/, "").replace(/\d/g, " "),
  "glued on the right": (line: string): string => line.replace(/\d+(?=\D*$)/, "").replace(/\d/g, " "),
  "split at walls": splitAt(/[|│]/),
  "split at commas": splitAt(/[,;]/),
  "split at each space": splitAt(/ /),
  "split at spaces": splitAt(/ +/),
};

export type View = keyof typeof VIEWS;

export const LABEL_VIEWS = (Object.keys(VIEWS) as View[]).filter((view) => !view.startsWith("split"));

/** Lower-case lines with one column per character. */
export function pageOf(text: string, words: readonly string[]): string[] {
  const plain = text
    .replace(/\x1b\[[\d;?]*[a-zA-Z]/g, "")
    .replace(/[\ufe0e\ufe0f\r\0]/g, "")
    .replace(/[\u{10000}-\u{10ffff}]/gu, "#")
    .replace(/[\u00a0\u3000]/g, " ")
    .replace(/[ａ-ｚＡ-Ｚ]/g, (letter) => letter.normalize("NFKC"));
  const lines = withoutLetterBorders(withoutLetterBlanks(listsAsRows(stringListsAsRows(plain))))
    .toLowerCase()
    .replace(/\n$/, "")
    .split("\n")
    .map(withoutTabs);
  const isWorded = lines.filter((line) => WORDED_LABEL.test(line)).length >= FEWEST_LABELS;
  const labelled = isWorded ? lines.map((line) => line.replace(WORDED_LABEL, "")) : lines;
  return withPlainLabels(labelled.map((line) => (isRuler(line, words) ? RULER : line)));
}

/** `['a', ' ', 0]` and NumPy's wrapped rows have cells of uneven width, so they are drawn again. */
function listsAsRows(text: string): string {
  if (!/[[(]\s*['"\dNFb]/.test(text)) return text;
  const marked = text.replace(LIST_ROW, (list) => {
    const cells = list.match(new RegExp(QUOTED_CELL, "g")) ?? [];
    const inner = cells.map((cell) => (/['"]$/.test(cell) ? cell.replace(/^[bu]?.|.$/g, "").trim() : ""));
    const isRow = inner.every((cell) => !/[a-z]{2}/i.test(cell)) && (cells.length > 3 || /['"]/.test(list));
    return isRow
      ? `\u0002|${inner.map((cell) => (/^[a-z]$/i.test(cell) ? cell : " ")).join("|")}|\u0003`
      : list;
  });
  const rows = marked.replace(/\u0003[,\s]*\u0002/g, "\u0003\n\u0002");
  return rows.replace(/^(.*)\u0002(.*)\u0003.*$/gm, (_, before: string, row: string) =>
    /[a-z]{2}/i.test(before) && !/array|row/i.test(before)
      ? `${before}${row.length > 30 ? `\n${row}` : ""}`
      : row,
  );
}

/** A list of equally long strings, as `pprint` shows it, is a row to each string. */
function stringListsAsRows(text: string): string {
  return text.replace(/\[\s*'[^'\n]{10,}'(?:,\s*'[^'\n]{10,}'){2,}\s*\]/g, (list) => {
    const rows = [...list.matchAll(/'([^']*)'/g)].map(([, row]) => row!);
    const isGrid =
      rows.every((row) => row.length === rows[0]!.length) && rows.some((row) => /[^a-z]/i.test(row));
    return isGrid ? `\n${rows.map((row) => `|${row}|`).join("\n")}\n` : list;
  });
}

/** No word has one letter ten times running, so such a run across or down is a border. */
function withoutLetterBorders(text: string): string {
  const lines = text.replace(/([a-z])(?: ?\1){9,}/gi, (run) => run.replace(/\S/g, "=")).split("\n");
  for (let top = 0; top + BORDER_RUN <= lines.length; top++) {
    const text = lines[top]!;
    for (let index = text.search(/[a-z]/i); index >= 0 && index < text.length; index++) {
      const letter = text[index]!;
      if (letter === " " || lines[top + BORDER_RUN - 1]![index] !== letter || !/[a-z]/i.test(letter))
        continue;
      let bottom = top;
      while (lines[bottom]?.[index] === letter) bottom++;
      // Equal messages line up too, but a border has no letter beside it on most rows.
      const lone = lines
        .slice(top, bottom)
        .filter((line) => !/[a-z]/i.test(`${line[index - 1] ?? ""}${line[index + 1] ?? ""}`));
      for (let row = top; lone.length >= BORDER_RUN && row < bottom; row++) {
        lines[row] = `${lines[row]!.slice(0, index)}|${lines[row]!.slice(index + 1)}`;
      }
    }
  }
  return lines.join("\n");
}

/** Some programs fill empty cells with a letter, such as X. */
function withoutLetterBlanks(text: string): string {
  const filler = /([a-zA-Z])(?:[ |]{0,3}\1){14}/.exec(text)?.[1];
  if (!filler) return text;
  const isRow = (line: string): boolean => line.split(filler).length > 5;
  const lines = text.split("\n");
  return lines.filter(isRow).length < 10
    ? text
    : lines.map((line) => (isRow(line) ? line.replaceAll(filler, ".") : line)).join("\n");
}

/** A tab ends a cell, even an empty one. Tab stops would hide how far a row number shifts its row. */
function withoutTabs(line: string): string {
  return line.includes("\t")
    ? line
        .split("\t")
        .map((cell) => cell || " ")
        .join(" ")
    : line;
}

function isRuler(line: string, words: readonly string[]): boolean {
  if (!/[a-z]/.test(line)) return /(?:[1-9][^1-9]*){5}/.test(line);
  const alphabet = "abcdefghijklmno";
  return (
    /^[^a-z]*a[^a-z]*b[^a-z]*c/.test(line) &&
    line.replace(/[^a-z]/g, "").startsWith(alphabet) &&
    !words.some((word) => word.startsWith(alphabet))
  );
}

/** Where rows are labelled with letters, or empty cells are zeros, only their sequence tells the labels apart. */
function withPlainLabels(lines: string[]): string[] {
  // A row number has one zero at most, and a line with letters in it is no ruler.
  const hasZeroBlanks = lines.some(
    (line) =>
      /(?:0\D{0,4}){8}/.test(line) ||
      (/^[^1-9]*$/.test(line) && /0.*[a-z]|[a-z].*0/.test(line) && line.split("0").length > 2),
  );
  const sequences = [(index: number): string => String.fromCharCode(97 + index)];
  if (hasZeroBlanks) {
    for (const base of [0, 1]) {
      sequences.push(
        (index) => String(base + index).padStart(2, "0"),
        (index) => String(base + index),
      );
    }
  }
  let result = lines;
  for (const sequence of sequences)
    result = replaceLabels(replaceLabels(result, sequence, "start"), sequence, "end");
  return hasZeroBlanks ? result.map((line) => line.replaceAll("0", ".")) : result;
}

function replaceLabels(lines: string[], label: (index: number) => string, side: "start" | "end"): string[] {
  const result = [...lines];
  const find = (line: string | undefined, index: number): number => {
    if (line === undefined) return -1;
    const at =
      side === "start" ? line.length - line.trimStart().length : line.trimEnd().length - label(index).length;
    return at >= 0 && line.startsWith(label(index), at) ? at : -1;
  };
  for (let first = 0; first + FEWEST_LABELS <= lines.length; first++) {
    if (find(result[first], 0) < 0) continue;
    // A zero beside a label may be a cell. The rows then seem to hold different numbers of cells.
    const cells = (index: number, by: number): number =>
      result[first + index * by]!.replace(/[^\da-z]/g, "").length - label(index).length;
    const step = [1, 2].find(
      (by) =>
        range(FEWEST_LABELS).every((index) => find(result[first + index * by], index) >= 0) &&
        (label(0) === "a" ||
          cells(0, by) === cells(FEWEST_LABELS - 1, by) ||
          isLabelledTwice(result[first + (FEWEST_LABELS - 1) * by]!)),
    );
    for (let index = 0; step && find(result[first + index * step], index) >= 0; index++) {
      const line = result[first + index * step]!;
      const [at, { length }] = [find(line, index), label(index)];
      result[first + index * step] = line.slice(0, at) + "1".repeat(length) + line.slice(at + length);
    }
  }
  return result;
}

function isLabelledTwice(line: string): boolean {
  return /[1-9].*0.*[1-9]/.test(line);
}

function splitAt(separator: RegExp): (line: string) => string {
  return (line) => {
    const cells = line.replace(/\d/g, "").split(separator);
    if (cells.length < 15 || /[a-z]{2}/.test(line)) return line;
    const filler = mostCommon(cells);
    return `|${cells.map((cell) => /[a-z]/.exec(cell)?.[0] ?? (cell === filler || cell.trim() === "" ? " " : "#")).join("|")}|`;
  };
}
