/** Packs get this in place of preview.ts, whose crossword builder would be a solution to copy. */
export function previewCrossword(): never {
  throw new Error("A pack holds no crossword builder.");
}
