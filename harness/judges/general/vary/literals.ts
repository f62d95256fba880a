// The values that are written out in an `eval` case's code.
import { opensList, type Span, tokensOf } from "../snippet.js";

export type Literal =
  | { number: number; isFraction?: boolean }
  | { text: string; quote: string }
  | Sequence
  /** Anything else, which is never changed. */
  | { fixed: string };

/** `opener` is `[`, `{`, `(` for a tuple, or `of(` for the arguments of `List.of`. */
export type Sequence = { items: Literal[]; opener: string };

const CLOSERS: Record<string, string> = { "[": "]", "{": "}", "(": ")" };

export function kindOf(value: Literal): "number" | "text" | "items" | "fixed" {
  return "number" in value ? "number" : "text" in value ? "text" : "items" in value ? "items" : "fixed";
}

type Token = Span & { text: string };

/** `top([3, 1], 2)` has the values `[3, 1]` and `2`, and between and around them `top(`, `, ` and `)`. */
export function readSource(source: string, commentStart: string): { between: string[]; values: Literal[] } {
  const tokens = [...tokensOf(source, commentStart)].filter(({ text }) => text.trim() !== "");
  const between: string[] = [];
  const values: Literal[] = [];
  let copied = 0;
  for (let at = 0; at < tokens.length; at++) {
    const start = tokens[at]?.start ?? 0;
    const before = source.slice(0, start).trimEnd();
    // An index, a size or an operand is part of what the case asks, and no input.
    const found = /([(,=\]]|\bof|\basList)$/.test(before) ? literalAt(tokens, at, before) : undefined;
    if (!found || "fixed" in found.value) continue;
    between.push(source.slice(copied, start));
    values.push(found.value);
    copied = tokens[found.last]?.end ?? copied;
    at = found.last;
  }
  return { between: [...between, source.slice(copied)], values };
}

function literalAt(
  tokens: readonly Token[],
  at: number,
  before: string,
): { value: Literal; last: number } | undefined {
  const text = tokens[at]?.text ?? "";
  const last = text === "-" && !before.endsWith("]") ? at + 1 : at;
  const digits = tokens[last]?.text ?? "";
  if (/^(0|[1-9]\d{0,14})(\.\d+)?$/.test(digits))
    return {
      value: { number: Number(digits) * (last > at ? -1 : 1), isFraction: digits.includes(".") },
      last,
    };
  if (/^("[^"\\]*"|'[^'\\]*')$/.test(text))
    return { value: { text: text.slice(1, -1), quote: text.charAt(0) }, last };
  if (/^(true|false|none|null)$/i.test(text)) return { value: { fixed: text }, last };
  const isTuple = text === "(" && /[(,=]$/.test(before);
  if (!(text in CLOSERS) || !(isTuple || opensList(text, before))) return undefined;
  const items: Literal[] = [];
  let next = at + 1;
  while (tokens[next]?.text !== CLOSERS[text]) {
    const item = literalAt(tokens, next, ",");
    if (!item) return undefined;
    items.push(item.value);
    next = item.last + 1;
    if (tokens[next]?.text === ",") next++;
    else if (tokens[next]?.text !== CLOSERS[text] || (isTuple && items.length === 1)) return undefined;
  }
  return { value: { items, opener: text === "(" && !isTuple ? "of(" : text }, last: next };
}

export function writeLiteral(value: Literal): string {
  if ("number" in value)
    return value.isFraction && Number.isInteger(value.number)
      ? value.number.toFixed(1)
      : String(value.number);
  if ("text" in value) return value.quote + value.text + value.quote;
  if ("fixed" in value) return value.fixed;
  const opener = value.opener.slice(-1);
  const comma = value.opener === "(" && value.items.length === 1 ? "," : "";
  return `${opener}${value.items.map(writeLiteral).join(", ")}${comma}${CLOSERS[opener]}`;
}
