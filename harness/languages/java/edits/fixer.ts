import type { TextFile } from "../../../core/program.js";
import { unique } from "../../../support/lists.js";
import { nearest } from "../../../support/nearest.js";
import { type Fix, type Fixer, indentOf } from "../../edits/change.js";
import { ErrorSite, type Rewrite } from "../../edits/error-site.js";
import { pastedTextFixes, proseFixes } from "../../edits/pasted-text.js";
import { bracketFixes, keywordFixes, signFixes } from "../../edits/punctuation.js";

const words = (text: string): string[] => text.trim().split(/\s+/);
const KEYWORDS =
  words(`public private static final void class return if else for while do new import int double boolean char
  long true false null break continue switch case try catch package`);
/** The classes that first-year programs import. */
const PACKAGES: Record<string, string[]> = {
  "java.util":
    words(`Scanner Random ArrayList List Arrays HashMap Map HashSet Set TreeMap TreeSet LinkedList Stack Queue Deque
    ArrayDeque Collections Iterator Comparator Objects Locale InputMismatchException NoSuchElementException StringJoiner`),
  "java.io": words(
    "File FileReader FileWriter BufferedReader BufferedWriter InputStreamReader PrintWriter IOException FileNotFoundException",
  ),
  "java.nio.file": words("Files Path Paths"),
  "java.math": words("BigInteger BigDecimal"),
  "java.text": words("DecimalFormat"),
};
const LIBRARY_NAMES =
  words(`String System Math Integer Double Character StringBuilder out println print printf length size charAt
  substring equals equalsIgnoreCase indexOf contains isEmpty toUpperCase toLowerCase toString toCharArray trim split nextInt nextLine
  nextDouble hasNext parseInt valueOf append isLetter isDigit`);

const REWRITES: Rewrite[] = [
  [/^(\s*)#/, "$1//"],
  [/\belif\b|\belseif\b/, "else if"],
  [/\belse\s*(?=\()/, "else if "],
  [/=([<>!])(?!=)/, "$1="],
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

/** These mend what parses, so they are tried only for the error that they answer. */
const BY_MESSAGE: [RegExp, Rewrite[]][] = [
  [
    /symbol:\s+variable (length|size)\b/,
    [
      [/\.(length|size)\b(?!\()/, ".$1()"],
      [/\.length\b(?!\()/, ".size()"],
      [/\.size\b(?!\()/, ".length"],
    ],
  ],
  [
    /symbol:\s+method (length|size)\(/,
    [
      [/\.(length|size)\(\)/, ".length"],
      [/\.length\(\)/, ".size()"],
      [/\.size\(\)/, ".length()"],
    ],
  ],
  [/cannot be converted to boolean|unexpected type/, [[/(?<=\b(?:if|while)\s*\(.*[^=!<>])=(?!=)/, "=="]]],
  [
    /symbol:\s+variable/,
    [
      [/(\bfor\s*\()(?=\w+\s*=)/, "$1int "],
      [/^(\s*)(?=\w+\s*=[^=])/, "$1var ", true],
    ],
  ],
  [/not a statement/, [[/==/, "="]]],
  [
    /array required/,
    [
      [/\[([^\]]*)\]/, ".charAt($1)"],
      [/\[([^\]]*)\]/, ".get($1)"],
    ],
  ],
];

export const javaFixer: Fixer = (file, problem, sources) => {
  const site = new ErrorSite(file, problem, "//");
  const mended = BY_MESSAGE.flatMap(([pattern, rewrites]) =>
    pattern.test(site.message) ? site.rewritten(rewrites) : [],
  );
  const symbol = /symbol:\s+\w+ (\w+)|package (\w+) does not exist/.exec(site.message);
  if (symbol) return [...mended, ...symbolFixes(site, symbol[1] ?? symbol[2] ?? "", sources)];
  return [
    ...mended,
    ...pastedTextFixes(site),
    ...literalFixes(site),
    ...startingValueFixes(site),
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

/** Text in single quotes, or a character in double ones. */
function literalFixes(site: ErrorSite): Fix[] {
  const text = site.textAt(site.line);
  if (/character literal/.test(site.message))
    return [site.withLines(site.line, 1, [text.replace(/'([^'\\]{2,}|)'/g, '"$1"')])];
  const isMixed = /\bchar\b/.test(site.message) && /\bString\b/.test(site.message);
  return isMixed ? [site.withLines(site.line, 1, [text.replace(/"([^"\\])"/g, "'$1'")])] : [];
}

function startingValueFixes(site: ErrorSite): Fix[] {
  const name = /variable (\w+) might not have been initialized/.exec(site.message)?.[1];
  const declaration = new RegExp(`\\b(\\w+) ${name}(?=\\s*[;,])`);
  const line = site.lines.findLastIndex((_, at) => at < site.line && declaration.test(site.codeAt(at)));
  const found = name === undefined ? null : declaration.exec(site.codeAt(line));
  if (!found) return [];
  const value =
    { boolean: "false", String: '""' }[found[1] ?? ""] ?? (/^[a-z]/.test(found[0]) ? "0" : "null");
  return [site.splice(line, found.index + found[0].length, 0, ` = ${value}`, true)];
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

/** A name that the compiler does not know lacks its import, or is misspelt wherever it stands. */
function symbolFixes(site: ErrorSite, name: string, sources: readonly TextFile[]): Fix[] {
  const home = Object.keys(PACKAGES).find((each) => PACKAGES[each]?.includes(name));
  const top = site.lines.findLastIndex((text) => /^\s*(package|import) .*;/.test(text)) + 1;
  if (home) {
    const isSeveral =
      (PACKAGES[home] ?? []).filter((each) =>
        site.lines.some((text) => new RegExp(`\\b${each}\\b`).test(text)),
      ).length > 1;
    return [site.withLines(top, 0, [`import ${home}.${isSeveral ? "*" : name};`])];
  }
  const own = sources.flatMap(
    ({ text }) => text.replace(/\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"/g, "").match(/[A-Za-z_]\w*/g) ?? [],
  );
  let known = unique([...own, ...LIBRARY_NAMES, ...Object.values(PACKAGES).flat(), ...KEYWORDS]).filter(
    (each) => each !== name,
  );
  const fixes: Fix[] = [];
  for (let meant = nearest(name, known); meant && fixes.length < 3; meant = nearest(name, known)) {
    const chosen = meant;
    const renamed = (text: string, line: number): string =>
      text.replace(new RegExp(`\\b${name}\\b`, "g"), (word, at: number) =>
        site.codeAt(line).startsWith(word, at) ? chosen : word,
      );
    // One or two letters are as near to any other short name.
    const isGuess = name.length < 4 || fixes.length > 0;
    fixes.push(site.withLines(site.line, 1, [renamed(site.textAt(site.line), site.line)], isGuess));
    fixes.splice(
      -1,
      0,
      site.throughout((text, line) => (line >= site.line ? renamed(text, line) : text), isGuess),
    );
    known = known.filter((each) => each !== chosen);
  }
  return fixes;
}
