import { childAt, isComment, nodesIn, type SyntaxNode } from "../syntax/syntax.js";
import type { TestSyntax } from "../test-syntax.js";

/** The host starts the id of a doctest with this. */
const DOCTEST = "doctest:";

export const pythonTestSyntax: TestSyntax = {
  namesOf(node) {
    const name = childAt(undecorated(node), "name");
    if (name) return undecorated(node).type.endsWith("_definition") ? [name.text] : [];
    const target = node.children[0]?.type === "assignment" ? childAt(node.children[0], "left") : undefined;
    return (target ? nodesIn(target) : [])
      .filter(({ type }) => type === "identifier")
      .map(({ text }) => text);
  },
  membersOf: (node) => (undecorated(node).type === "class_definition" ? bodyOf(node) : undefined),
  filler: "pass",
  implicitFiles: ["conftest.py", "__init__.py"],
  examplesOnly(root, tests) {
    if (!tests.some(({ id }) => id.startsWith(DOCTEST))) return undefined;
    const open = tests.flatMap(({ id, hidden }) => (hidden ? [] : [id.slice(DOCTEST.length)]));
    const imports = root.children.filter(({ type }) => /^import_(from_)?statement$/.test(type));
    return [...outline(root.children, [], open, new Map()), ...imports.map(({ text }) => text), ""].join(
      "\n",
    );
  },
};

function undecorated(node: SyntaxNode): SyntaxNode {
  return childAt(node, "definition") ?? node;
}

function bodyOf(node: SyntaxNode): SyntaxNode[] {
  return childAt(undecorated(node), "body")?.children ?? [];
}

/** The lines of a block with only its public docstrings. The rest may be the solution. */
function outline(body: SyntaxNode[], path: string[], open: string[], counts: Map<string, number>): string[] {
  const indent = "    ".repeat(path.length);
  const first = body.find((node) => !isComment(node));
  const lines: string[] = [];
  if (first?.role === "docstring" && first.text.includes(">>>")) {
    // A property's getter and setter share a name, and the host numbers the second.
    const name = path.join(".") || "module";
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    if (open.includes(count === 1 ? name : `${name}#${count}`)) lines.push(indent + first.text);
  }
  for (const node of body.map(undecorated).filter(({ type }) => type.endsWith("_definition"))) {
    const name = childAt(node, "name")?.text ?? "";
    const inner = outline(bodyOf(node), [...path, name], open, counts);
    const heading = node.type === "class_definition" ? `class ${name}:` : `def ${name}():`;
    if (inner.length > 0) lines.push(indent + heading, ...inner);
  }
  return lines;
}
