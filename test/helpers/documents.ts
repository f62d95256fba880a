// Real Word and PDF files, written out by hand so that a test can put anything in them.
import { zipOf } from "./zips.js";

const OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

function relationships(entries: [id: string, type: string, target: string][]) {
  const each = entries.map(
    ([id, type, target]) =>
      `<Relationship Id="${id}" Type="${OFFICE}/${type}" Target="${target}"${target.includes(":") ? ' TargetMode="External"' : ""}/>`,
  );
  return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${each.join("")}</Relationships>`;
}

export function paragraph(text: string, font = "Calibri") {
  const run = text
    .split("\t")
    .map((piece) => `<w:t xml:space="preserve">${piece}</w:t>`)
    .join("<w:tab/>");
  return `<w:p><w:r><w:rPr><w:rFonts w:ascii="${font}"/></w:rPr>${run}</w:r></w:p>`;
}

export function wordFile(
  body: string,
  links: Parameters<typeof relationships>[0] = [],
  files: Record<string, string> = {},
) {
  return zipOf({
    "[Content_Types].xml":
      '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>',
    "_rels/.rels": relationships([["main", "officeDocument", "word/document.xml"]]),
    "word/_rels/document.xml.rels": relationships(links),
    "word/document.xml": `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="${OFFICE}" xmlns:v="urn:schemas-microsoft-com:vml"><w:body>${body}</w:body></w:document>`,
    ...files,
  });
}

/** One page that says `text`. `inCatalog` and `inPage` are further entries of those dictionaries. */
export function pdfFile(text: string, inCatalog = "", inPage = "") {
  const stream = `BT /F 18 Tf 72 700 Td (${text}) Tj ET`;
  const objects = [
    `<< /Type /Catalog /Pages 2 0 R ${inCatalog} >>`,
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> ${inPage} >>`,
    `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
  ];
  let [pdf, table] = ["%PDF-1.4\n", "xref\n0 5\n0000000000 65535 f \n"];
  for (const [index, object] of objects.entries()) {
    table += `${String(pdf.length).padStart(10, "0")} 00000 n \n`;
    pdf += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${pdf}${table}trailer\n<< /Size 5 /Root 1 0 R >>\nstartxref\n${pdf.length}\n%%EOF\n`;
}
