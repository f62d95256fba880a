import type { Finding } from "../../core/finding.js";
import type { TextFile } from "../../core/program.js";
import { groupBy, sum } from "../../support/lists.js";
import { commentFinder, explanations } from "../style/comments.js";
import { type Checked, oncePerName, styleFindings } from "../style/style-finding.js";
import {
  codeTokens,
  hasAncestor,
  isString,
  linesOfCode,
  type ParsedFile,
  parseFiles,
} from "../syntax/parsed-file.js";
import { childAt, type SyntaxNode } from "../syntax/syntax.js";
import { python } from "./language.js";
import { pythonNames } from "./names.js";
import type { PythonStyleRules } from "./style-rules.js";

/** A script with no sizeable function needs a comment from this many lines of code. */
const LONG_SCRIPT = 20;

/** Measures readability: comments, names, and the length of lines and functions. */
export async function checkPythonStyle(
  files: readonly TextFile[],
  rules: PythonStyleRules,
): Promise<Finding[]> {
  const parsed = await parseFiles(files, python);
  const comments = rules.comments
    ? parsed.flatMap((each) => functionComments(each, rules.minFunctionLines))
    : [];
  const names = rules.names
    ? oncePerName(parsed.flatMap((each) => pythonNames(each, rules.allowedNames)))
    : [];
  return styleFindings([
    {
      topic: "comments",
      weight: 0.5,
      places: comments,
      free: rules.tolerance * comments.length,
      complaint: "Some parts of the program have no comment or docstring",
      hint: "Under each `def`, say in a sentence what the function does and what it returns.",
    },
    {
      topic: "names",
      weight: 0.3,
      places: names,
      free: Math.max(rules.tolerance * names.length, rules.tolerance > 0 ? 2 : 0),
      worst: names.length / 2,
      complaint: "Some names do not say what they stand for",
      hint: "A name such as `word` or `start_row` saves the reader from working it out.",
    },
    {
      topic: "long-lines",
      weight: 0.1,
      places: rules.maxLineLength > 0 ? parsed.flatMap((each) => lineLengths(each, rules.maxLineLength)) : [],
      free: rules.tolerance > 0 ? 2 : 0,
      worst: 15,
      complaint: `Some lines of code are longer than ${rules.maxLineLength} characters`,
      hint: "Give parts of a long condition names of their own, or break it inside brackets.",
    },
    {
      topic: "long-functions",
      weight: 0.1,
      places:
        rules.maxFunctionLines > 0 ? parsed.flatMap((each) => lengths(each, rules.maxFunctionLines)) : [],
      free: 0,
      complaint: `Some functions have more than ${rules.maxFunctionLines} lines of code`,
      hint: "Move each step of a long function into a function of its own.",
    },
  ]);
}

function outerFunctions({ nodes }: ParsedFile): SyntaxNode[] {
  return nodes.filter((node) => node.type === "function_definition" && !hasAncestor(node, node.type));
}

function functionComments(parsed: ParsedFile, minLines: number): Checked[] {
  const { file, root } = parsed;
  const hasComment = commentFinder(parsed);
  const places = outerFunctions(parsed).flatMap((node) => {
    const isExplained = hasComment(node.parent?.type === "decorated_definition" ? node.parent : node);
    const name = childAt(node, "name")?.text;
    const needsNone = linesOfCode(node) < minLines || name === "main" || name === "__init__";
    if (needsNone && !isExplained) return [];
    return {
      file,
      line: node.line,
      name,
      fault: isExplained ? undefined : "Nothing says what this function does",
    };
  });
  if (places.length > 0 || linesOfCode(root) < LONG_SCRIPT) return places;
  const firstCode = codeTokens(root)[0]!;
  const isExplained = explanations(parsed).some((node) => node.start > firstCode.start);
  return [{ file, line: firstCode.line, fault: isExplained ? undefined : "No comment explains this code" }];
}

/** Strings and comments are left out, so that a long list of test words or a long message is free. */
function lineLengths({ file, root }: ParsedFile, most: number): Checked[] {
  return [...groupBy(codeTokens(root), (token) => token.line)].map(([line, tokens]) => {
    const last = tokens.at(-1)!;
    const lineStart = file.text.lastIndexOf("\n", last.start) + 1;
    const quoted = sum(tokens.filter(isString).map((token) => token.text.length));
    const length = last.start + last.text.length - lineStart - quoted;
    return { file, line, fault: length > most ? "This line is hard to take in" : undefined };
  });
}

function lengths(parsed: ParsedFile, most: number): Checked[] {
  return outerFunctions(parsed).map((node) => {
    const nested = childAt(node, "body")?.children.filter((child) => child.type === node.type) ?? [];
    const length = linesOfCode(node) - sum(nested.map(linesOfCode));
    const fault = length > most ? `This function has ${length} lines of code` : undefined;
    return { file: parsed.file, line: node.line, name: childAt(node, "name")?.text, fault };
  });
}
