import { readFileSync, statSync } from "node:fs";
import { type Info, parse } from "csv-parse/sync";
import { decodeText } from "./decode.js";
import { codeOf, InputError } from "./errors.js";
import { minBy } from "./lists.js";

export interface Row {
  line: number;
  /** Trimmed. */
  cells: string[];
}

/** A table as a spreadsheet saved it. */
export interface Sheet {
  file: string;
  bytes: Uint8Array;
  delimiter: string;
  header: Row;
  /** Those below the header that are not empty. */
  rows: Row[];
}

export interface SheetKind {
  isHeader(cells: string[], below: Row[]): boolean;
  /** Completes "No header row was found: ". */
  needs: string;
}

const DELIMITERS = [",", ";", "\t", "|"];
const TITLE_ROWS = 30;

/** Reads a CSV file in any encoding and with any delimiter, passing over a title above its header. */
export function readSheet(file: string, kind: SheetKind): Sheet {
  const bytes = readBytes(file);
  const text = decodeText(bytes);
  const readings = DELIMITERS.flatMap((delimiter) => {
    const { rows, brokenAt } = parseRows(text, delimiter);
    const at = rows
      .slice(0, TITLE_ROWS)
      .findIndex((row, index) => kind.isHeader(row.cells, rows.slice(index + 1)));
    return at < 0 ? [] : [{ delimiter, header: rows[at]!, rows: rows.slice(at + 1), brokenAt }];
  });
  const best = minBy(readings, ({ header }) => -header.cells.length);
  if (!best) {
    const cause = text.trim() === "" ? "The file is empty" : "No header row was found";
    throw new InputError({ file, line: 1, message: `${cause}: ${kind.needs}.` });
  }
  const { delimiter, header, brokenAt } = best;
  if (brokenAt !== undefined) {
    const message = "A quotation mark opens here and is never closed. Close it, or remove it.";
    throw new InputError({ file, line: brokenAt, message });
  }
  // Tables that were pasted together repeat their header.
  const rows = best.rows.filter((row) => row.cells.join() !== header.cells.join() && !isSummary(row));
  const long = rows.filter((row) => row.cells.slice(header.cells.length).some(Boolean));
  if (long.length > 0) {
    const message = `This row has more cells than the header. Put quotation marks round any value that holds "${delimiter}".`;
    throw new InputError(long.map(({ line }) => ({ file, line, message })));
  }
  return { file, bytes, delimiter, header, rows };
}

/** A row of sums or averages that someone put below the table. */
function isSummary({ cells }: Row): boolean {
  const [label = "", ...rest] = cells.filter(Boolean);
  return (
    /^(totals?|(class )?average):?$/i.test(label) && rest.every((cell) => parseNumber(cell) !== undefined)
  );
}

function readBytes(file: string): Uint8Array {
  let bytes: Buffer | undefined;
  try {
    if (!statSync(file).isDirectory()) bytes = readFileSync(file);
  } catch (error) {
    const code = codeOf(error);
    const message =
      code === "ENOENT" ? "There is no such file. Check the path." : `It cannot be read (${code}).`;
    throw new InputError({ file, message });
  }
  if (!bytes) throw new InputError({ file, message: "This is a folder. Name a CSV file." });
  if (["504b0304", "d0cf11e0"].includes(bytes.toString("hex", 0, 4))) {
    throw new InputError({
      file,
      message: "This is a workbook or a zip, not a CSV file. Save the sheet as CSV.",
    });
  }
  return bytes;
}

function parseRows(text: string, delimiter: string): { rows: Row[]; brokenAt?: number } {
  const rows: Row[] = [];
  let line = 1;
  const keep = (record: string[], { lines }: Info): null => {
    const cells = record.map((cell) => cell.replace(/[\u200b\ufeff]/g, "").trim());
    if (cells.some(Boolean)) rows.push({ line, cells });
    line = lines + 1;
    return null;
  };
  try {
    parse(text, { delimiter, relax_column_count: true, relax_quotes: true, ltrim: true, on_record: keep });
    return { rows };
  } catch {
    return { rows, brokenAt: line };
  }
}

/** A header without its case, spacing and punctuation. */
export function headerKey(header: string): string {
  return header
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** A number with a decimal point or a decimal comma. Marks never reach the thousands. */
export function parseNumber(cell: string): number | undefined {
  const text = cell.normalize("NFKC").replace(/^'/, "").replace("−", "-").replace(",", ".");
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]\d+)?$/i.test(text) ? Number(text) : undefined;
}

/** An id without what D2L and spreadsheets put round it to keep it text: `#007`, `'007`, `="007"`. */
export function bareId(cell: string): string {
  return cell.replace(/^="(.*)"$/, "$1").replace(/^['#]+/, "");
}

/** Equal for ids that differ only as a spreadsheet makes them differ, which drops leading zeros. */
export function idKey(cell: string): string {
  return bareId(cell)
    .normalize("NFC")
    .toLowerCase()
    .replace(/^0*(\d+)(?:[.,]0+)?$/, "$1");
}

/** A long number that a spreadsheet has rounded, such as `1.23E+11`. Its digits are lost. */
export function isRounded(cell: string): boolean {
  return /^\d(?:[.,]\d+)?E\+\d+$/i.test(cell);
}
