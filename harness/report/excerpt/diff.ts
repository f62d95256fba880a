import { countLines } from "../../core/evidence.js";
import type { DiffLine } from "../../core/finding.js";
import { escaped, printable } from "../../support/printable.js";
import { plural, shortened } from "../../support/words.js";

/** A printable line, split round the part that differs from its counterpart. */
export interface ShownLine {
  kind: DiffLine["kind"] | "gap";
  before: string;
  differing: string;
  after: string;
}

export interface DiffExcerpt {
  lines: ShownLine[];
  /** Whether spaces in a difference are drawn as `·`. */
  showsSpaces: boolean;
}

const CONTEXT = 5;
const MOST_LINES = 60;
/** No more of one side than this in a row, so that very long output cannot push the other side out of view. */
const LONGEST_RUN = 16;
const INVISIBLE = /[\s\p{Cc}\p{Cf}]/gu;

/** Keeps the lines round each difference, and of a long line the part round its first difference. */
export function excerptDiff(given: readonly DiffLine[], width: number): DiffExcerpt {
  const counterparts = pairUp(given);
  const lines: ShownLine[] = [];
  let showsSpaces = false;
  let next = 0;
  // A judge's own "… 90 lines left out …" joins the gap around it, so that there is one count.
  const shown = worthShowing(given).filter((index) => countLines([given[index]?.text ?? ""]) === 1);
  for (const index of [...shown, given.length]) {
    const skipped = countLines(given.slice(next, index).map(({ text }) => text));
    if (skipped > 0) lines.push(whole("gap", `${plural(skipped, "line")} not shown`));
    next = index + 1;
    const line = given[index];
    if (!line) break;
    const other = counterparts.get(index);
    if (other === undefined || other === line.text) {
      lines.push(whole(line.kind, shortened(printable(line.text.slice(0, width + 1)), width)));
    } else {
      const { revealed, ...parts } = contrast(line.text, other, width);
      lines.push({ kind: line.kind, ...parts });
      showsSpaces ||= revealed && parts.differing.includes("·");
    }
  }
  return { lines, showsSpaces };
}

function whole(kind: ShownLine["kind"], text: string): ShownLine {
  return { kind, before: text, differing: "", after: "" };
}

function differs({ kind }: DiffLine): boolean {
  return kind === "expected" || kind === "actual";
}

function worthShowing(lines: readonly DiffLine[]): number[] {
  const all = [...lines.keys()];
  // With no difference, it is a plain transcript, and its end is where things went wrong.
  if (!lines.some(differs)) return all.slice(-MOST_LINES);
  const kept: number[] = [];
  let run = 0;
  for (const [index, line] of lines.entries()) {
    run = line.kind === lines[index - 1]?.kind ? run + 1 : 1;
    const isNear = (): boolean =>
      lines.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1).some(differs);
    if (differs(line) ? run <= LONGEST_RUN : lines.length <= 24 || isNear()) kept.push(index);
    if (kept.length >= MOST_LINES - CONTEXT) break;
  }
  const typedBefore = all.filter((index) => lines[index]!.kind === "typed" && index < kept.at(-1)!);
  return [...new Set([...kept, ...typedBefore.slice(-CONTEXT)])].sort((a, b) => a - b);
}

/** Within each block of differing lines, sets the nth expected line against the nth actual one. */
function pairUp(lines: readonly DiffLine[]): Map<number, string> {
  const counterparts = new Map<number, string>();
  let block = { expected: [] as number[], actual: [] as number[] };
  for (const [index, { kind, text }] of lines.entries()) {
    if (kind !== "expected" && kind !== "actual") {
      block = { expected: [], actual: [] };
      continue;
    }
    const other = block[kind === "expected" ? "actual" : "expected"][block[kind].push(index) - 1];
    if (other !== undefined) counterparts.set(index, lines[other]!.text).set(other, text);
  }
  return counterparts;
}

function contrast(
  text: string,
  other: string,
  width: number,
): Omit<ShownLine, "kind"> & { revealed: boolean } {
  const shortest = Math.min(text.length, other.length);
  let start = 0;
  while (start < shortest && text[start] === other[start]) start++;
  if (/[\ud800-\udbff]/.test(text.charAt(start - 1))) start--;
  let tail = 0;
  while (tail < shortest - start && text.at(-1 - tail) === other.at(-1 - tail)) tail++;
  if (/[\udc00-\udfff]/.test(text.charAt(text.length - tail))) tail--;

  const middle = (line: string): string => line.slice(start, Math.min(line.length - tail, start + width));
  const revealed = middle(text).replace(INVISIBLE, "") === middle(other).replace(INVISIBLE, "");
  const reveal = (char: string): string => (char === " " ? "·" : escaped(char));
  const differing = printable(revealed ? middle(text).replace(INVISIBLE, reveal) : middle(text));

  // Both lines of a pair get the same lead, so that their differences line up.
  const lead = Math.max(text.length, other.length) > width ? Math.floor(width / 2) : width;
  const common = printable(text.slice(Math.max(0, start - lead - 1), start));
  const before = common.length > lead ? `…${common.slice(1 - lead)}` : common;
  const room = Math.max(width - before.length, 12);
  const rest = printable(text.slice(text.length - tail, text.length - tail + room + 1));
  const after = differing.length >= room ? "" : shortened(rest, room - differing.length);
  return { before, differing: shortened(differing, room), after, revealed };
}
