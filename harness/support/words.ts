/** "1 case", "3 cases". */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** "a", "a and b", "a, b and c". */
export function listed(items: readonly string[], conjunction = "and"): string {
  if (items.length < 2) return items.join("");
  return `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** Cuts long text, so that it can be quoted in a sentence. */
export function shortened(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1)}…`;
}

/** Text as a message shows code: between backticks, which it must not itself contain. */
export function asCode(text: string, length: number): string {
  return `\`${shortened(text.replaceAll("`", "'"), length)}\``;
}

/** For a long list of names, written with spaces between them. */
export function words(text: string): string[] {
  return text.trim().split(/\s+/);
}
