import { type ParsedFile, startsLine } from "../syntax/parsed-file.js";
import { isProse, type SyntaxNode } from "../syntax/syntax.js";

const FROM_THE_EDITOR = /^!|auto-generated|coding[:=]|to change this (license|template)|nbfs:/i;
const SWITCHED_OFF_CODE = /^[\w.[\]]+\(.*\);?$|[)\]=].*[;{]$/;

/** Longer lines are cut, so that the patterns run on them stay fast. */
const LONGEST_LINE = 500;

/** The lines of a comment or docstring, without the marks around them. */
export function proseLines({ text }: SyntaxNode): string[] {
  return text
    .replace(/^[ru]?(?=["'])/i, "")
    .split("\n")
    .map((line) => line.slice(0, LONGEST_LINE).replace(/^[\s#*/"'=~|-]+|[\s#*/"'=~|-]+$/g, ""));
}

/** The comments and docstrings that explain: `# Find the row` does, but `# -----` and `# print(row)` do not. */
export function explanations({ nodes }: ParsedFile): SyntaxNode[] {
  const explains = (line: string): boolean =>
    /\p{L}{2}/u.test(line) && !FROM_THE_EDITOR.test(line) && !SWITCHED_OFF_CODE.test(line);
  return nodes.filter((node) => isProse(node) && proseLines(node).some(explains));
}

/**
 * Makes a test of whether a declaration has a comment in it, beside it or just above it. It goes by lines, because
 * a comment between two declarations may be attached to either of them in the syntax tree.
 */
export function commentFinder(parsed: ParsedFile): (node: SyntaxNode) => boolean {
  const explained = new Set<number>();
  const onlyProse = new Set<number>();
  const addLines = (lines: Set<number>, node: SyntaxNode): void => {
    for (let line = node.line; line <= node.endLine; line++) lines.add(line);
  };
  for (const node of explanations(parsed)) addLines(explained, node);
  for (const node of parsed.nodes) if (isProse(node) && startsLine(parsed, node)) addLines(onlyProse, node);

  return (node) => {
    let first = node.line;
    while (onlyProse.has(first - 1) || parsed.lines[first - 2]?.trim() === "") first--;
    // With a gap below it, the comment that opens the file is about the file.
    if (first === 1 && !onlyProse.has(node.line - 1)) first = node.line;
    for (let line = first; line <= node.endLine; line++) if (explained.has(line)) return true;
    return false;
  };
}
