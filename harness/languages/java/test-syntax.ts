import { childAt } from "../syntax/syntax.js";
import type { TestSyntax } from "../test-syntax.js";

export const javaTestSyntax: TestSyntax = {
  namesOf: (node) =>
    [node, ...node.children.filter(({ type }) => type === "variable_declarator")].flatMap(
      (each) => childAt(each, "name")?.text ?? [],
    ),
  membersOf: (node) => (node.type === "class_declaration" ? childAt(node, "body")?.children : undefined),
  filler: "",
  implicitFiles: [],
};
