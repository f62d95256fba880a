// An .xlsx workbook is a zip of XML parts. The ready-made readers drop what marking depends on: number formats,
// and the difference between an empty cell and a formula with no result.
import { createRequire } from "node:module";
import { posix } from "node:path";
import type { Document, Element } from "@xmldom/xmldom";
import type AdmZip from "adm-zip";
import { decodeText } from "../decode.js";
import { sum } from "../lists.js";

/** By path in the zip. */
export type Parts = Map<string, Uint8Array>;

/** The marks of 5,000 students take about 5 MB. */
export const MOST_MEGABYTES = 100;

// Sheets are read synchronously, and most runs read no workbook, so the libraries are required on first use.
const zipLibrary = (): typeof AdmZip => createRequire(import.meta.url)("adm-zip");
const xmlLibrary = (): typeof import("@xmldom/xmldom") => createRequire(import.meta.url)("@xmldom/xmldom");

/** Nothing if it is too large. Throws if it is damaged. */
export function unzipParts(bytes: Uint8Array): Parts | undefined {
  const entries = new (zipLibrary())(Buffer.from(bytes), { noSort: true }).getEntries();
  if (sum(entries.map(({ header }) => header.size)) > MOST_MEGABYTES * 2 ** 20) return undefined;
  return new Map(entries.flatMap((entry) => (entry.isDirectory ? [] : [[entry.entryName, entry.getData()]])));
}

export function zipParts(parts: Parts): Uint8Array {
  const zip = new (zipLibrary())({ noSort: true });
  for (const [path, content] of parts) zip.addFile(path, Buffer.from(content));
  return zip.toBuffer();
}

export function readXml(parts: Parts, path: string): Document {
  const bytes = parts.get(path);
  if (!bytes) throw new Error(`${path} is missing`);
  const { DOMParser, onErrorStopParsing } = xmlLibrary();
  // The library's own rule for line ends would also change U+2028 in a comment.
  const parser = new DOMParser({ onError: onErrorStopParsing, normalizeLineEndings: (text) => text });
  return parser.parseFromString(decodeText(bytes).replace(/^<\?xml[^>]*>\s*/, ""), "text/xml");
}

export function writeXml(parts: Parts, path: string, document: Document): void {
  const text = new (xmlLibrary().XMLSerializer)().serializeToString(document).replaceAll("\r", "&#13;");
  parts.set(path, Buffer.from(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n${text}`));
}

/** Writers differ in their namespaces and prefixes, so only local names count. */
export function descendants(parent: Document | Element | undefined, name: string): Element[] {
  return parent ? Array.from(parent.getElementsByTagNameNS("*", name)) : [];
}

export function childrenOf(parent: Element | undefined, name: string): Element[] {
  return Array.from(parent?.childNodes ?? []).filter((node): node is Element => node.localName === name);
}

/** The parts that a part refers to. The path "" stands for the package. */
export function relations(parts: Parts, path: string): { id: string; type: string; path: string }[] {
  const folder = posix.dirname(path);
  const list = posix.join(folder, "_rels", `${posix.basename(path)}.rels`);
  if (!parts.has(list)) return [];
  return descendants(readXml(parts, list), "Relationship").map((each) => ({
    id: each.getAttribute("Id") ?? "",
    type: posix.basename(each.getAttribute("Type") ?? ""),
    path: posix.resolve("/", folder, each.getAttribute("Target") ?? "").slice(1),
  }));
}
