import { type Fix, type Fixer, indentOf } from "../../edits/change.js";
import { ErrorSite, type Rewrite } from "../../edits/error-site.js";
import { pastedTextFixes, proseFixes } from "../../edits/pasted-text.js";
import { bracketFixes, keywordFixes, signFixes } from "../../edits/punctuation.js";
import { KEYWORDS } from "./known-names.js";
import { callerFixes, meaningFixes, symbolFixes } from "./meaning-fixes.js";

const REWRITES: Rewrite[] = [
  [/^(\s*)#/, "$1//"],
  [/\belif\b|\belseif\b/, "else if"],
  [/\belse\s*(?=\()/, "else if "],
  [/([+*/%<>=!-]) =/, "$1="],
  [/(?<=\((?:\w+ \w+, )*)(\w+)( \w+, )(?=\w+[,)])/, "$1$2$1 "],
  [/=([<>!])(?!=)/, "$1="],
  [/=>/, "->"],
  [/(\bclass \w+) ?\(\)/, "$1"],
  [/(\bfor\s*\([^;]*;[^;]*;[^;]*);\s*\)/, "$1)"],
  [/===/, "=="],
  [/\band\b/, "&&"],
  [/\bor\b/, "||"],
  [/\bnot\s+/, "!"],
  [/^(\s*(?:\} ?)?(?:else )?(?:if|while))\s+(?!\()(.+?)\s*(\{?)$/, "$1 ($2) $3"],
  [/(\bfor\s*\([^;]*),([^;]*),/, "$1;$2;"],
  [/(\bfor\s*\(.*?),/, "$1;"],
  [/(\bfor\s*\(\w+ \w+) in /, "$1 : "],
  [/^(\s*(?:public |private |static )+.*\))\s*;(\s*\{?)$/, "$1$2"],
  [/^(\s*(?:if|else if|\} else if)\s*\(.*\))\s*;(\s*\{?)$/, "$1$2"],
  [/:$/, ";"],
];

export const javaFixer: Fixer = (file, problem, sources) => {
  const site = new ErrorSite(file, problem, "//");
  if (problem.file !== file.path) return callerFixes(site);
  const mended = meaningFixes(site);
  const symbol = /symbol:\s+\w+ (\w+)|package (\w+) does not exist/.exec(site.message);
  if (symbol) return [...mended, ...symbolFixes(site, symbol[1] ?? symbol[2] ?? "", sources)];
  return [
    ...mended,
    ...pastedTextFixes(site),
    ...literalFixes(site),
    ...(/'else' without 'if'/.test(site.message) ? emptyIfFixes(site) : []),
    ...(/unclosed comment/.test(site.message) ? commentFixes(site) : []),
    ...site.rewritten(REWRITES),
    ...(/';'/.test(site.message) ? semicolonFixes(site) : []),
    ...bracketFixes(site, "()[]"),
    ...braceFixes(site),
    ...semicolonFixes(site),
    ...proseFixes(site, KEYWORDS),
    ...keywordFixes(site, KEYWORDS),
    ...signFixes(site, [",", " +", ";"]),
  ];
};

function semicolonFixes(site: ErrorSite): Fix[] {
  const { line, column } = site;
  const isInside = /';'/.test(site.message) && column < site.codeAt(line).length;
  return [
    ...site.suspects.flatMap((each) =>
      /[^;{}\s/]$/.test(site.codeAt(each)) ? [site.splice(each, site.codeAt(each).length, 0, ";")] : [],
    ),
    ...(isInside ? [site.splice(line, column, 0, ";"), site.splice(line, column, 1, ";", true)] : []),
  ];
}

/** A semicolon straight after a condition ends the `if`. The compiler notices only at the `else`. */
function emptyIfFixes(site: ErrorSite): Fix[] {
  const emptyIf = /^(\s*(?:\} ?)?(?:else )?if\s*\(.*\)\s*);\s*\{?$/;
  const line = site.lines.findLastIndex((_, each) => each < site.line && emptyIf.test(site.codeAt(each)));
  const column = emptyIf.exec(site.codeAt(line))?.[1]?.length;
  return column === undefined ? [] : [site.splice(line, column, 1, "")];
}

/** Text in single quotes, or a character in double ones. */
function literalFixes(site: ErrorSite): Fix[] {
  const text = site.textAt(site.line);
  if (/character literal/.test(site.message))
    return [site.withLines(site.line, 1, [text.replace(/'([^'\\]{2,}|)'/g, '"$1"')])];
  const isMixed = /\bchar\b/.test(site.message) && /\bString\b/.test(site.message);
  return isMixed ? [site.withLines(site.line, 1, [text.replace(/"([^"\\])"/g, "'$1'")])] : [];
}

function commentFixes(site: ErrorSite): Fix[] {
  const last = site.lines.findIndex((text, line) => line > site.line && !/^\s*\*/.test(text)) - 1;
  return last < 0 ? [] : [site.splice(last, site.textAt(last).length, 0, " */")];
}

/** The indentation shows which block lacks a brace, or has one too many. */
function braceFixes(site: ErrorSite): Fix[] {
  const blanked = site.lines
    .map((_, line) => site.codeAt(line))
    .join("\n")
    .replace(/\/\*[^]*?\*\//g, (comment) => comment.replace(/./g, " "));
  const surplus = blanked.split("{").length - blanked.split("}").length;
  // A method that starts inside another may be made up for by a brace too many further on.
  const lacks = surplus > 0 || (surplus === 0 && /illegal start of expression/.test(site.message));
  if (surplus === 0 && !lacks) return [];
  const codes = blanked.split("\n").map((code) => code.trimEnd());
  const open: number[] = [];
  const fixes: Fix[] = [];
  const marginAt = (line: number | undefined): string => indentOf(codes[line ?? -1] ?? "");
  for (const [line, code] of codes.entries()) {
    const [margin, opener] = [marginAt(line).length, marginAt(open.at(-1))];
    const closes = /^\s*\}/.test(code);
    if (code === "") continue;
    if (lacks && open.length > 0 && margin < opener.length + Number(!closes))
      fixes.push(site.withLines(site.codeLineBefore(line) + 1, 0, [`${opener}}`], true));
    if (surplus < 0 && closes && (open.length === 0 || margin > opener.length)) {
      const head = codes.findLastIndex(
        (each, at) => at < line && each !== "" && marginAt(at).length <= margin,
      );
      if (/(\)|else|class \w+)$/.test(codes[head] ?? ""))
        fixes.push(site.splice(head, codes[head]?.length ?? 0, 0, " {"));
      fixes.push(
        code.trim() === "}" ? site.withLines(line, 1, [], true) : site.splice(line, margin, 1, "", true),
      );
    }
    for (const brace of code.match(/[{}]/g) ?? []) {
      if (brace === "{") open.push(line);
      else open.pop();
    }
  }
  const end = site.codeLineBefore(site.lines.length) + 1;
  const atEnd = open.toReversed().map((line) => `${marginAt(line)}}`);
  return [...fixes.slice(0, 3), ...(surplus > 0 ? [site.withLines(end, 0, atEnd, fixes.length > 0)] : [])];
}
