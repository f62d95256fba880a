import type { TextFile } from "../core/program.js";

const SPARE = /(^|[^a-z])(bin|out|build|target|old|copy|backup|bak|draft|tmp)([^a-z]|$)/i;

/** Among files that could play one part, those in spare folders come last, and then the deeper ones. */
export function likeliestFirst(a: TextFile, b: TextFile): number {
  const rank = ({ path }: TextFile): number => (SPARE.test(path) ? 100 : 0) + path.split("/").length;
  return rank(a) - rank(b) || a.path.length - b.path.length || (a.path < b.path ? -1 : 1);
}

/** A doubt to raise if a file that was passed over could as well be the one that the student meant. */
export function rivalDoubts(chosen: TextFile, rivals: readonly TextFile[]): string[] {
  const squeezed = ({ text }: TextFile): string => text.replace(/\s+/g, "");
  const rival = rivals.find(
    (file) => squeezed(file) !== squeezed(chosen) && SPARE.test(file.path) === SPARE.test(chosen.path),
  );
  return rival
    ? [`\`${chosen.path}\` was marked, but \`${rival.path}\` differs and may be the one meant.`]
    : [];
}
