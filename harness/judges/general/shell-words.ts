/** Splits at spaces, as a shell does, except inside quotes: `-n "Ada Quill"` is two arguments. */
export function splitArguments(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

/** The arguments as a student would type them. */
export function joinArguments(words: readonly string[]): string {
  return words
    .map((word) => (/^[\w.,:/=+@%-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`))
    .join(" ");
}
