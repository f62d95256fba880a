import type { Place } from "../core/program.js";
import { range } from "../support/lists.js";
import type { LinePenalty } from "./candidates.js";

/** A line that only failing runs reach is this much better than one that any run does: two steps of an edit's cost. */
const SUSPICION_WEIGHT = 2;
/** A line that no failing run reaches may still lack what would have led there. */
const UNREACHED_PENALTY = 3;
/** Java counts statements, so a line such as `} else if (…) {` is taken to run with one this close above it. */
const LINES_ABOVE = 2;

/**
 * Ranks lines by the Ochiai measure (Abreu and others, 2007): failing runs through the line, over the square root of
 * all failing runs times all runs through it. With 2 of 10 cases failing, a line that only those two reach scores 1,
 * and a line that all ten reach scores 0.45.
 */
export function suspicionOf(
  runs: readonly { hasFailed: boolean; lines: readonly Place[] }[],
  functions: readonly string[],
): LinePenalty {
  const keyOf = (file: string, line: number): string => `${line} ${file}`;
  const reached = runs.map(({ hasFailed, lines }) => ({
    hasFailed,
    keys: new Set(lines.map(({ file, line }) => keyOf(file, line))),
  }));
  const failures = runs.filter(({ hasFailed }) => hasFailed).length;
  const through = (file: string, line: number) => reached.filter(({ keys }) => keys.has(keyOf(file, line)));
  return ({ file: { path }, root, nodes }, line) => {
    const own =
      range(LINES_ABOVE + 1)
        .map((above) => through(path, line - above))
        .find(({ length }) => length > 0) ?? [];
    const failing = own.filter(({ hasFailed }) => hasFailed).length;
    // A top-level statement that never ran is one of the file's own tests.
    const top = root.children.find((node) => node.line <= line && line <= node.endLine);
    if (
      top &&
      range(top.endLine - top.line + 1).every((offset) => through(path, top.line + offset).length === 0)
    )
      return Infinity;
    if (failing > 0) return SUSPICION_WEIGHT * (1 - failing / Math.sqrt(failures * own.length));
    const isInFunction = nodes.some(
      (node) => functions.includes(node.type) && node.line <= line && line <= node.endLine,
    );
    return isInFunction ? UNREACHED_PENALTY : SUSPICION_WEIGHT;
  };
}
