import type { Span } from "../core/similar-pair.js";
import { groupBy } from "../support/lists.js";
import type { Fingerprint } from "./fingerprints.js";

const MOST_PASSAGES = 40;
/** Code that repeats within a program would otherwise be paired with itself endlessly. */
const MOST_REPEATS = 8;

interface Run {
  left: number;
  right: number;
  length: number;
}

/** The passages that two programs share, in the order of the first. The longest claim their code first. */
export function sharedPassages(left: readonly Fingerprint[], right: readonly Fingerprint[]): [Span, Span][] {
  const [usedLeft, usedRight] = [new Set<number>(), new Set<number>()];
  const kept: Run[] = [];
  for (const run of runsOf(left, right).sort((a, b) => b.length - a.length)) {
    const steps = Array.from({ length: run.length }, (_, step) => step);
    const fresh = steps.filter((step) => !usedLeft.has(run.left + step) && !usedRight.has(run.right + step));
    if (fresh.length <= run.length / 2) continue;
    for (const step of steps) {
      usedLeft.add(run.left + step);
      usedRight.add(run.right + step);
    }
    if (kept.push(run) === MOST_PASSAGES) break;
  }
  return kept
    .map((run): [Span, Span] => [spanOf(left, run.left, run.length), spanOf(right, run.right, run.length)])
    .sort(([a], [b]) => (a.file === b.file ? a.from - b.from : a.file < b.file ? -1 : 1));
}

/** Every stretch in which the same fingerprints follow each other in both. */
function runsOf(left: readonly Fingerprint[], right: readonly Fingerprint[]): Run[] {
  const places = groupBy(right.keys(), (index) => right[index]!.hash);
  const continues = (i: number, j: number): boolean =>
    left[i]?.hash === right[j]?.hash && follows(left[i - 1], left[i]) && follows(right[j - 1], right[j]);
  return left.flatMap(({ hash }, i) =>
    (places.get(hash) ?? []).slice(0, MOST_REPEATS).flatMap((j) => {
      if (continues(i, j) && left[i - 1]!.hash === right[j - 1]!.hash) return [];
      let length = 1;
      while (continues(i + length, j + length)) length++;
      return { left: i, right: j, length };
    }),
  );
}

/** Neighbours within one function overlap. */
function follows(previous: Fingerprint | undefined, next: Fingerprint | undefined): boolean {
  return !!previous && previous.file === next?.file && previous.from <= next.from && next.from <= previous.to;
}

function spanOf(prints: readonly Fingerprint[], start: number, length: number): Span {
  const { file, from } = prints[start]!;
  return { file, from, to: prints[start + length - 1]!.to };
}
