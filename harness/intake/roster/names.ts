/** Letters that are not another letter plus an accent. */
const PLAIN: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", þ: "th" };

/** A name's words, without case, accents or punctuation. */
export function nameWords(name: string): string[] {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’ʼ`]/gu, "")
    .replace(/[ßæœøłđıþ]/g, (letter) => PLAIN[letter] ?? letter)
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
}

/** The same for `Zoë Park`, `Park, Zoe` and `zoe-park`. */
export function nameKey(name: string): string {
  return nameWords(name).sort().join(" ");
}
