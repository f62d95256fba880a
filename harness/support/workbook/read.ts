import type { Document } from "@xmldom/xmldom";
import { InputError } from "../errors.js";
import { builtInFormat, type Cell, type CellContext, readCell, richText } from "./cell-text.js";
import { type Area, areaOf, cellsIn, rowsIn } from "./grid.js";
import {
  childrenOf,
  descendants,
  MOST_MEGABYTES,
  type Parts,
  readXml,
  relations,
  unzipParts,
} from "./parts.js";

/** One sheet of a workbook. */
export interface Tab {
  name: string;
  /** Its path in the workbook's zip. */
  part: string;
  isHidden: boolean;
  /** Those that are not empty. */
  rows: { line: number; cells: Cell[] }[];
  merged: Area[];
}

const [ZIP, COMPOUND_FILE] = ["504b0304", "d0cf11e0"];
const SAVE_AS = "Open it, and save the sheet as .xlsx or CSV.";

export const NUMBERS_REMEDY =
  "This is a Numbers document. In Numbers, choose File, Export To, and then Excel or CSV.";

/** Content decides, since Blackboard's `.xls` is plain text. */
export function isWorkbook(bytes: Uint8Array): boolean {
  return [ZIP, COMPOUND_FILE].includes(signatureOf(bytes));
}

function signatureOf(bytes: Uint8Array): string {
  return Buffer.from(bytes.subarray(0, 4)).toString("hex");
}

/** The sheets of an .xlsx workbook. Any other kind is refused with its remedy. */
export function readWorkbook(file: string, bytes: Uint8Array): Tab[] {
  const refusal = (message: string): InputError => new InputError({ file, message });
  if (signatureOf(bytes) === COMPOUND_FILE) {
    throw refusal(
      Buffer.from(bytes).includes("EncryptedPackage", 0, "utf16le")
        ? "This workbook needs a password. Save a copy that has none."
        : `This is a workbook in Excel's old .xls format. ${SAVE_AS}`,
    );
  }
  try {
    const parts = unzipParts(bytes);
    if (!parts)
      throw refusal(`This holds more than ${MOST_MEGABYTES} MB. Save the sheet alone, as .xlsx or CSV.`);
    const main = relations(parts, "").find(({ type }) => type === "officeDocument")?.path;
    if (!main || !/workbook[^/]*\.xml$/i.test(main)) throw refusal(otherKind([...parts.keys()]));
    return tabsOf(parts, main);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw refusal("This workbook is damaged. Download or save it again, as .xlsx or CSV.");
  }
}

function otherKind(paths: string[]): string {
  if (paths.includes("content.xml")) return `This is an OpenDocument file, such as .ods. ${SAVE_AS}`;
  if (paths.some((path) => /\.iwa$|(^|\/)Index\.zip$/.test(path))) return NUMBERS_REMEDY;
  if (paths.includes("xl/workbook.bin")) return `This is a binary .xlsb workbook. ${SAVE_AS}`;
  return "This is a zip or a document, not a sheet. Name an .xlsx or CSV file.";
}

function tabsOf(parts: Parts, main: string): Tab[] {
  const workbook = readXml(parts, main);
  const related = relations(parts, main);
  const partOf = (wanted: string): Document | undefined => {
    const path = related.find(({ type }) => type === wanted)?.path;
    return path !== undefined && parts.has(path) ? readXml(parts, path) : undefined;
  };
  const isSet = (element: string, attribute: string): boolean =>
    /^(1|true)$/.test(descendants(workbook, element)[0]?.getAttribute(attribute) ?? "");
  const context: CellContext = {
    strings: descendants(partOf("sharedStrings"), "si").map(richText),
    formats: formatsOf(partOf("styles")),
    isFrom1904: isSet("workbookPr", "date1904"),
    awaitsCalculation: isSet("calcPr", "fullCalcOnLoad"),
  };
  return descendants(workbook, "sheet").flatMap((sheet) => {
    const id = Array.from(sheet.attributes).find(({ localName }) => localName === "id")?.value;
    const part = related.find((each) => each.id === id && each.type === "worksheet")?.path;
    if (part === undefined) return [];
    const document = readXml(parts, part);
    return {
      name: sheet.getAttribute("name") ?? "",
      part,
      isHidden: /hidden/i.test(sheet.getAttribute("state") ?? ""),
      rows: filledRows(document, context),
      merged: descendants(document, "mergeCell").map(areaOf),
    };
  });
}

function formatsOf(styles: Document | undefined): string[] {
  const own = new Map(
    childrenOf(descendants(styles, "numFmts")[0], "numFmt").map((format) => [
      format.getAttribute("numFmtId"),
      format.getAttribute("formatCode"),
    ]),
  );
  return childrenOf(descendants(styles, "cellXfs")[0], "xf")
    .map((style) => style.getAttribute("numFmtId"))
    .map((id) => own.get(id) ?? builtInFormat(Number(id)));
}

function filledRows(document: Document, context: CellContext): Tab["rows"] {
  return [...rowsIn(descendants(document, "sheetData")[0])].flatMap(([line, row]) => {
    const cells: Cell[] = [];
    for (const [column, element] of cellsIn(row)) {
      const cell = readCell(element, context);
      if (cell.text.trim() !== "") cells[column] = cell;
    }
    return cells.length > 0 ? { line, cells: Array.from(cells, (cell?: Cell) => cell ?? { text: "" }) } : [];
  });
}
