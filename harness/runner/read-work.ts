import type { TextFile } from "../core/program.js";
import type { Submission } from "../core/submission.js";
import { isCompiled, isSource } from "../languages/source-files.js";
import type { ScratchFile } from "../sandbox/toolchain.js";
import { decodeText } from "../support/decode.js";
import { digest } from "../support/digest.js";

const NEVER_READ = /\.(pdf|docx?|odt|pages|pptx?|xlsx?|png|jpe?g|gif|heic|mp4|mov|zip|rar|7z|jar|exe|dll)$/i;
const LARGEST_FILE = 4 << 20;
const LARGEST_TOTAL = 16 << 20;
const MOST_FILES = 1000;

export interface WorkContent {
  paths: string[];
  texts: TextFile[];
  /** The scratch copy. Text is in UTF-8 there, however it was saved. */
  files: ScratchFile[];
  /** Changes with anything that a program could read. */
  key: string;
}

export async function readContent(submission: Pick<Submission, "files">): Promise<WorkContent> {
  const sourcesFirst = submission.files.toSorted(
    (a, b) => Number(isSource(b.path)) - Number(isSource(a.path)) || (a.path < b.path ? -1 : 1),
  );
  const texts: TextFile[] = [];
  const files: ScratchFile[] = [];
  let room = LARGEST_TOTAL;
  for (const file of sourcesFirst) {
    const { path, size } = file;
    if (
      NEVER_READ.test(path) ||
      isCompiled(path) ||
      size > Math.min(LARGEST_FILE, room) ||
      files.length >= MOST_FILES
    )
      continue;
    room -= size;
    const bytes = await file.read();
    const text = decodeText(bytes);
    const isText = isSource(path) || !text.includes("\0");
    if (isText) texts.push({ path, text });
    files.push({ path, content: isText ? text : bytes });
  }
  const key = digest(...files.flatMap(({ path, content }) => [path, content]));
  return { paths: sourcesFirst.map(({ path }) => path), texts, files, key };
}
