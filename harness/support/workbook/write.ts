import type { Document, Element } from "@xmldom/xmldom";
import { type Address, areaOf, cellsIn, referenceOf, rowsIn } from "./grid.js";
import {
  childrenOf,
  descendants,
  type Parts,
  readXml,
  relations,
  unzipParts,
  writeXml,
  zipParts,
} from "./parts.js";

/** Changes to one sheet. Everything is written as text, so an id keeps its zeros and no name becomes a formula. */
export interface TabEdit {
  part: string;
  cells: (Address & { text: string })[];
  /** They go below all that the sheet holds. An empty text leaves its cell alone. */
  rows: string[][];
}

const OOXML = "http://schemas.openxmlformats.org";
const MAIN = `${OOXML}/spreadsheetml/2006/main`;
const RELATION = `${OOXML}/officeDocument/2006/relationships`;
const CONTENT = "application/vnd.openxmlformats-officedocument.spreadsheetml";
const FIRST_SHEET = "xl/worksheets/sheet1.xml";

/** A workbook of one sheet, whose first row stays in view. */
export function newWorkbook(name: string, rows: string[][]): Uint8Array {
  const link = (type: string, target: string): string =>
    `<Relationships xmlns="${OOXML}/package/2006/relationships"><Relationship Id="rId1" Type="${RELATION}/${type}" Target="${target}"/></Relationships>`;
  const files = {
    "[Content_Types].xml": `<Types xmlns="${OOXML}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/><Override PartName="/xl/workbook.xml" ContentType="${CONTENT}.sheet.main+xml"/><Override PartName="/${FIRST_SHEET}" ContentType="${CONTENT}.worksheet+xml"/></Types>`,
    "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${RELATION}"><bookViews><workbookView/></bookViews><sheets><sheet name="${name}" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/sheet1.xml"),
    [FIRST_SHEET]: `<worksheet xmlns="${MAIN}"><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><sheetFormatPr defaultColWidth="20" defaultRowHeight="15"/><sheetData/></worksheet>`,
  };
  const parts: Parts = new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]));
  editTab(parts, { part: FIRST_SHEET, cells: [], rows });
  return zipParts(parts);
}

/** Only the cells named change. Other sheets, styles, notes, charts and macros are copied byte for byte. */
export function editWorkbook(bytes: Uint8Array, edits: readonly TabEdit[]): Uint8Array {
  const needed = edits.filter(({ cells, rows }) => cells.length + rows.length > 0);
  const parts = needed.length > 0 && unzipParts(bytes);
  if (!parts) return bytes;
  for (const edit of needed) editTab(parts, edit);
  return zipParts(parts);
}

function editTab(parts: Parts, { part, cells, rows }: TabEdit): void {
  const document = readXml(parts, part);
  const [sheetData] = descendants(document, "sheetData");
  if (!sheetData) throw new Error(`${part} has no cells`);
  const lines = rowsIn(sheetData);
  const added = rows.flatMap((row, index) =>
    row.flatMap((text, column) => (text ? { index, column, text } : [])),
  );
  const last = lastLineInUse(document, lines, new Set(added.map(({ column }) => column)));
  // A row that is put among others must not move those that give no address.
  for (const [line, row] of lines) row.setAttribute("r", String(line));
  const below = [...lines].filter(([line]) => line > last);

  for (const { line, column, text } of [
    ...cells,
    ...added.map((cell) => ({ ...cell, line: last + 1 + cell.index })),
  ]) {
    let row = lines.get(line);
    if (!row) {
      row = insert(sheetData, "row", below.find(([other]) => other > line)?.[1]);
      row.setAttribute("r", String(line));
      lines.set(line, row);
    }
    if (line > last) row.removeAttribute("hidden");
    setText(row, { line, column }, text);
  }
  if (rows.length > 0) growAreas(parts, part, document, last, last + rows.length);
  writeXml(parts, part, document);
}

/** Formulas that were filled down in other columns, and show nothing yet, are waiting for the new rows. */
function lastLineInUse(document: Document, lines: Map<number, Element>, written: Set<number>): number {
  const has = (cell: Element, name: string): boolean => childrenOf(cell, name).length > 0;
  const isUsed = ([column, cell]: [number, Element]): boolean =>
    has(cell, "is") || (has(cell, "f") && written.has(column)) || !!childrenOf(cell, "v")[0]?.textContent;
  const used = [...lines].flatMap(([line, row]) => ([...cellsIn(row)].some(isUsed) ? line : []));
  const merged = descendants(document, "mergeCell").map((each) => areaOf(each).to.line);
  return [...used, ...merged].reduce((most, line) => Math.max(most, line), 0);
}

function setText(row: Element, address: Address, text: string): void {
  const cells = [...cellsIn(row)];
  for (const [column, each] of cells) each.setAttribute("r", referenceOf({ ...address, column }));
  const [column, next] = cells.find(([other]) => other >= address.column) ?? [];
  const cell = next && column === address.column ? next : insert(row, "c", next);
  if (childrenOf(cell, "f").length > 0) return;
  while (cell.firstChild) cell.removeChild(cell.firstChild);
  cell.setAttribute("r", referenceOf(address));
  cell.setAttribute("t", "inlineStr");
  // XML cannot hold control characters. A workbook spells them as `_x0001_`, and so must escape that spelling too.
  insert(insert(cell, "is"), "t").textContent = text.replace(
    /_(?=x[0-9a-f]{4}_)|[\p{Cc}\p{Cs}\ufffe\uffff]/giu,
    (char) => `_x${char.charCodeAt(0).toString(16).padStart(4, "0")}_`,
  );
  // It is only a hint of which columns the row uses.
  row.removeAttribute("spans");
}

function insert(parent: Element, name: string, before?: Element): Element {
  const qualified = parent.prefix ? `${parent.prefix}:${name}` : name;
  const element = (parent.ownerDocument as Document).createElementNS(parent.namespaceURI, qualified);
  parent.insertBefore(element, before ?? null);
  return element;
}

/** A filter or a table that ended at the last row takes in the new ones, so that sorting keeps them with the rest. */
function growAreas(parts: Parts, part: string, sheet: Document, last: number, newLast: number): void {
  const grow = (element: Element): void => {
    const { from, to } = areaOf(element);
    if (to.line >= last && to.line < newLast)
      element.setAttribute("ref", `${referenceOf(from)}:${referenceOf({ ...to, line: newLast })}`);
  };
  [...descendants(sheet, "dimension"), ...descendants(sheet, "autoFilter")].forEach(grow);
  for (const { path } of relations(parts, part).filter(({ type }) => type === "table")) {
    const document = readXml(parts, path);
    const [table] = descendants(document, "table");
    if (!table || Number(table.getAttribute("totalsRowCount")) > 0) continue;
    [table, ...descendants(table, "autoFilter")].forEach(grow);
    writeXml(parts, path, document);
  }
}
