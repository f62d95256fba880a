// Reads just enough of an `eval` case's code to shorten it: brackets, quotes and commas mean the same in every
// language that the grader knows. Whatever is made from it runs on the model first, so a misreading costs one run.

const TOKEN = /"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\w.]+|\/\/|[^]/g;
const OPENERS = "([{";
const CLOSERS = ")]}";
/** A line that starts so belongs to the statement above it. */
const CONTINUES = /^(\s|[.})]|(else|elif|except|finally|catch)\b)/;

/** A stretch of the source, from `start` up to `end`. */
export interface Span {
  start: number;
  end: number;
}

export interface Literals {
  /** The outermost lists, each with its items. */
  lists: (Span & { items: string[] })[];
  /** Those outside any list. */
  strings: Span[];
  integers: Span[];
}

export function* tokensOf(source: string, commentStart: string): Generator<Span & { text: string }> {
  let skipTo = 0;
  for (const pattern = new RegExp(TOKEN); ;) {
    pattern.lastIndex = skipTo;
    const match = pattern.exec(source);
    if (!match) return;
    const [text] = match;
    const lineEnd = source.indexOf("\n", match.index);
    skipTo = text === commentStart ? (lineEnd < 0 ? source.length : lineEnd) : pattern.lastIndex;
    if (text !== commentStart) yield { text, start: match.index, end: skipTo };
  }
}

/** The top-level statements, less their comments. A block, or a call that spans lines, is one. */
export function statementsOf(source: string, commentStart: string): string[] {
  const statements = [""];
  let depth = 0;
  let isAfterSemicolon = false;
  for (const { text, end } of tokensOf(source, commentStart)) {
    depth += Number(OPENERS.includes(text)) - Number(CLOSERS.includes(text));
    const current = statements.pop() ?? "";
    const endsLine: boolean =
      text === "\n" && depth === 0 && !CONTINUES.test(source.slice(end)) && !/^@.*$/.test(current);
    const endsStatement: boolean =
      isAfterSemicolon &&
      text !== "\n" &&
      !/\n\s|:\s/.test(current) &&
      !CONTINUES.test(source.slice(end).trimStart());
    statements.push(...(endsLine || (endsStatement && text === " ") ? [current, ""] : [current + text]));
    isAfterSemicolon = text === ";" && depth === 0;
  }
  return statements.map((each) => each.trim()).filter(Boolean);
}

/** In `top([3, 1, 2], "high", 2)`: one list of three items, one string and one integer. */
export function literalsIn(source: string, commentStart: string): Literals {
  const found: Literals = { lists: [], strings: [], integers: [] };
  let list: { start: number; itemStart: number; depth: number; items: string[] } | undefined;
  let depth = 0;
  for (const { text, start, end } of tokensOf(source, commentStart)) {
    if (OPENERS.includes(text)) {
      depth++;
      if (!list && opensList(text, source.slice(0, start).trimEnd()))
        list = { start: end, itemStart: end, depth, items: [] };
    } else if (list?.depth === depth && (text === "," || CLOSERS.includes(text))) {
      list.items.push(source.slice(list.itemStart, start).trim());
      list.itemStart = end;
      if (text !== ",") {
        found.lists.push({ start: list.start, end: start, items: list.items.filter(Boolean) });
        list = undefined;
      }
    } else if (!list && /^("[^"\\]+"|'[^'\\]+')$/.test(text))
      found.strings.push({ start: start + 1, end: end - 1 });
    else if (!list && /^\d{1,15}$/.test(text) && source[start - 1] !== "-")
      found.integers.push({ start, end });
    if (CLOSERS.includes(text)) depth--;
  }
  return found;
}

/** `[` after a name is an index, `{` after `)` is a block, and `(` holds a list only in `List.of(` and its like. */
export function opensList(bracket: string, before: string): boolean {
  if (bracket === "[") return !/[\w)\]]$/.test(before) || /\b(in|return)$/.test(before);
  return bracket === "{" ? /[(,=\]]$/.test(before) : /\b((List|Set|Stream)\.of|asList)$/.test(before);
}
