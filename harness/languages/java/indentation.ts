import { minBy, mostCommon } from "../../support/lists.js";
import type { Checked } from "../style/style-finding.js";
import { hasAncestor, type ParsedFile, startsLine } from "../syntax/parsed-file.js";
import { isComment, type SyntaxNode } from "../syntax/syntax.js";

const CASE_GROUP = "switch_block_statement_group";
const BLOCKS = new Set([
  "block",
  "class_body",
  "constructor_body",
  "interface_body",
  "switch_block",
  CASE_GROUP,
]);
const BODIES = new Set(["body", "consequence", "alternative"]);
/** The widths that editors give a tab, commonest first. The first of equally good readings wins. */
const TAB_WIDTHS = [4, 8, 2, 3];

/** Statements that should line up, and the statement or declaration that they are inside. */
interface Level {
  owner: SyntaxNode;
  statements: SyntaxNode[];
  /** Case labels may stand level with their `switch`. */
  mayBeFlush: boolean;
}

/** Only lines that start a statement are judged, which leaves braces, continuation lines and the step size free. */
export function javaIndentation(parsed: ParsedFile): Checked[] {
  // With a brace missing, the tree's blocks are not the ones that the student meant.
  // The grammar does not know `import module`, which breaks no block.
  const isBroken = parsed.nodes.some(
    (node) =>
      (node.type === "ERROR" && !hasAncestor(node, "import_declaration")) ||
      (node.type === "}" && node.text === ""),
  );
  if (isBroken) return [];
  const levels = parsed.nodes.flatMap((node) => levelAt(node, parsed));
  // The student's tab width is unknown, so use the one that gives fewest faults. At 8, a tab lines up with 8 spaces.
  const widths = parsed.file.text.includes("\t") ? TAB_WIDTHS : TAB_WIDTHS.slice(0, 1);
  const readings = widths.map((width) => levels.flatMap((level) => checkLevel(level, parsed, width)));
  const best = minBy(readings, (places) => places.filter((place) => place.fault).length) ?? [];
  return best.toSorted((a, b) => a.line - b.line);
}

function levelAt(node: SyntaxNode, parsed: ParsedFile): Level[] {
  const isBraceless =
    BODIES.has(node.field ?? "") &&
    node.type.endsWith("_statement") &&
    !(node.field === "alternative" && node.type === "if_statement");
  if (!isBraceless && !BLOCKS.has(node.type)) return [];
  const statements = (isBraceless ? [node] : node.children).filter(
    (child) =>
      child.named &&
      !isComment(child) &&
      !["switch_label", "block"].includes(child.type) &&
      startsLine(parsed, child),
  );
  return [{ owner: ownerOf(node), statements, mayBeFlush: node.type === "switch_block" }];
}

function ownerOf(node: SyntaxNode): SyntaxNode {
  const { parent } = node;
  if (!parent?.parent) return node;
  if (parent.type === CASE_GROUP && node.type === "block") return parent;
  return BLOCKS.has(parent.type) ? node : ownerOf(parent);
}

function checkLevel(
  { owner, statements, mayBeFlush }: Level,
  { file, lines }: ParsedFile,
  tab: number,
): Checked[] {
  const indentAt = ({ line }: SyntaxNode): number => indentOf(lines[line - 1] ?? "", tab);
  const least = indentAt(owner) + (mayBeFlush ? 0 : 1);
  const usual = mostCommon(statements.map(indentAt).filter((indent) => indent >= least));
  return statements.map((statement) => {
    const indent = indentAt(statement);
    const place = { file, line: statement.line };
    if (indent < least) return { ...place, fault: `This line should be further in than line ${owner.line}` };
    return {
      ...place,
      fault: indent === usual ? undefined : "This line is out of line with the rest of its block",
    };
  });
}

function indentOf(line: string, tab: number): number {
  let width = 0;
  for (const character of line) {
    if (character === "\t") width += tab - (width % tab);
    else if (character === " ") width++;
    else break;
  }
  return width;
}
