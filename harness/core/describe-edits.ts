import { asCode, listed, plural } from "../support/words.js";
import type { Edit } from "./decision.js";

const MOST_DESCRIBED = 3;
/** A longer change reads better as a diff. */
const LONGEST_QUOTE = 30;

/** Completes a sentence that starts "With": "`;` added on line 67". */
export function describeEdits(edits: readonly Edit[]): string {
  if (edits.length > MOST_DESCRIBED)
    return `changes in ${plural(edits.length, "place")}, from line ${edits[0]?.line} on`;
  const namesFile = edits.some(({ file }) => file !== edits[0]?.file);
  return listed(edits.map((edit) => describeEdit(edit) + (namesFile ? ` of ${asCode(edit.file, 80)}` : "")));
}

function linesOf({ line, before }: Pick<Edit, "line" | "before">): string {
  return before.length > 1 ? `lines ${line} to ${line + before.length - 1}` : `line ${line}`;
}

function describeEdit(edit: Edit): string {
  const { line, before, after } = edit;
  const [was = "", now = ""] = [before, after].map((lines) => lines.map((text) => text.trim()).join("\n"));
  if (before.length === 0)
    return `${after.length === 1 && now.length <= LONGEST_QUOTE ? asCode(now, LONGEST_QUOTE) : plural(after.length, "line")} added at line ${line}`;
  if (after.length === 0) return `the removal of ${linesOf(edit)}`;
  if (was === now) return `other indentation on ${linesOf(edit)}`;
  const [removed = "", added = ""] = differingParts(was, now);
  if (
    before.length + after.length > 2 ||
    removed.length + added.length > 2 * LONGEST_QUOTE ||
    removed + added === ""
  )
    return `a change on ${linesOf(edit)}`;
  const [old, next] = [removed, added].map((text) => asCode(text, 2 * LONGEST_QUOTE));
  return removed === ""
    ? `${next} added on line ${line}`
    : added === ""
      ? `${old} removed from line ${line}`
      : `${old} changed to ${next} on line ${line}`;
}

/** What is left of two lines without the tokens that both start or end with. */
function differingParts(...lines: [string, string]): string[] {
  const [a = [], b = []] = lines.map((text) => text.match(/\w+|[<>=!+*/&|-]+|\s+|./gu) ?? []);
  let [start, end] = [0, 0];
  const shortest = Math.min(a.length, b.length);
  while (start < shortest && a[start] === b[start]) start++;
  while (start + end < shortest && a.at(-1 - end) === b.at(-1 - end)) end++;
  return [a, b].map((tokens) =>
    tokens
      .slice(start, tokens.length - end)
      .join("")
      .trim(),
  );
}
