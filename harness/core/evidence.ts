import { shortened } from "../support/words.js";
import type { Evidence } from "./finding.js";
import type { Place, TextFile } from "./program.js";

const CONTEXT_LINES = 2;
const LONGEST_LINE = 200;

/** A line of the student's code, with a little around it. */
export function sourceEvidence(file: TextFile, line: number, caption: string): Evidence {
  const all = file.text.replace(/\n$/, "").split("\n");
  const shown = Math.min(Math.max(1, line), all.length);
  const firstLine = Math.max(1, shown - CONTEXT_LINES);
  const lines = all.slice(firstLine - 1, shown + CONTEXT_LINES).map((text) => shortened(text, LONGEST_LINE));
  return { kind: "source", caption, file: file.path, line: shown, firstLine, lines };
}

/** The same, for a place that may lie outside the student's files. */
export function placeEvidence(
  sources: readonly TextFile[],
  place: Place | undefined,
  caption: string,
): Evidence[] {
  const file = sources.find(({ path }) => path === place?.file);
  return file && place ? [sourceEvidence(file, place.line, caption)] : [];
}

/** Raw output, cut to its start and its end if it is long. */
export function textEvidence(caption: string, text: string, mostLines = 60): Evidence {
  return { kind: "text", caption, text: text.trim() === "" ? "(nothing)" : clipLines(text, mostLines) };
}

export function clipLines(text: string, mostLines: number): string {
  const lines = text.replace(/\n$/, "").split("\n");
  const half = Math.floor(mostLines / 2);
  const gap = `… ${lines.length - 2 * half} lines left out …`;
  const kept = lines.length <= mostLines + 1 ? lines : [...lines.slice(0, half), gap, ...lines.slice(-half)];
  return kept.map((line) => shortened(line, LONGEST_LINE)).join("\n");
}
