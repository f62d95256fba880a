import type { Submission, SubmittedFile } from "../intake/submission.js";
import type { Language, TextFile } from "../run/program.js";
import { decodeText } from "../support/decode.js";

const SOURCE: Record<Language, RegExp> = { python: /\.py(\.txt)?$/i, java: /\.java(\.txt)?$/i };
const NOT_THEIR_OWN = /(^|\/)(site-packages|\.?venv|\.idea|\.metadata|\.ipynb_checkpoints)\//;
const MOST_FILES = 40;
const LARGEST_FILE = 2_000_000;

/** The source files to compare. The main one comes first, in case there are too many; exact copies are dropped. */
export async function comparedFiles(
  { files }: Submission,
  language: Language,
  main: string,
): Promise<TextFile[]> {
  const nameOf = (file: SubmittedFile): string => file.path.slice(file.path.lastIndexOf("/") + 1);
  const rank = (file: SubmittedFile): number =>
    (nameOf(file).startsWith(main) ? 0 : 100) + file.path.split("/").length;
  const sources = files
    .filter(
      ({ path, size }) => SOURCE[language].test(path) && !NOT_THEIR_OWN.test(path) && size <= LARGEST_FILE,
    )
    .toSorted((a, b) => rank(a) - rank(b) || (a.path < b.path ? -1 : 1));
  const texts = new Map<string, TextFile>();
  for (const file of sources.slice(0, MOST_FILES)) {
    // A file that cannot be read is reported when it is marked.
    const bytes = await file.read().catch(() => undefined);
    const text = bytes && decodeText(bytes);
    if (text && !texts.has(text)) texts.set(text, { path: file.path, text });
  }
  return [...texts.values()];
}
