import type { Element } from "@xmldom/xmldom";
import { childrenOf } from "./parts.js";

/** Lines count from 1, as a spreadsheet shows them, and columns from 0. */
export interface Address {
  line: number;
  column: number;
}

export interface Area {
  from: Address;
  to: Address;
}

export function addressOf(reference: string): Address {
  const [, letters = "", line = ""] = /^([A-Z]{0,3})(\d*)$/.exec(reference.replaceAll("$", "")) ?? [];
  const number = Array.from(letters).reduce((total, letter) => total * 26 + letter.charCodeAt(0) - 64, 0);
  return { line: Number(line), column: number - 1 };
}

export function referenceOf({ line, column }: Address): string {
  const letters = (at: number): string =>
    at < 0 ? "" : letters(Math.floor(at / 26) - 1) + String.fromCharCode(65 + (at % 26));
  return letters(column) + line;
}

/** The area in an element's `ref`, such as `A1:D9`. */
export function areaOf(element: Element): Area {
  const [from = "", to = from] = (element.getAttribute("ref") ?? "").split(":");
  return { from: addressOf(from), to: addressOf(to) };
}

/** By line. A row or cell that does not say where it is follows the one before. */
export function rowsIn(sheetData: Element | undefined): Map<number, Element> {
  let line = 0;
  return new Map(
    childrenOf(sheetData, "row").map((row) => [(line = Number(row.getAttribute("r")) || line + 1), row]),
  );
}

/** By column. */
export function cellsIn(row: Element): Map<number, Element> {
  let column = -1;
  return new Map(
    childrenOf(row, "c").map((cell) => {
      column = Math.max(column + 1, addressOf(cell.getAttribute("r") ?? "").column);
      return [column, cell];
    }),
  );
}
