import type { Span } from "../core/similar-pair.js";
import { groupBy } from "../support/lists.js";
import type { Fingerprint } from "./fingerprints.js";

const MOST_PASSAGES = 40;
/** A fingerprint is matched with at most this many of its copies, or repetitive code would take quadratic time. */
const MOST_REPEATS = 8;
/** A passage is shown only if more than this share of it is in no longer passage. Otherwise it mostly repeats one. */
const LEAST_NEW_SHARE = 0.5;

interface Run {
  left: number;
  right: number;
  length: number;
}

/** The passages that two programs share, in the order of the first. Where two overlap, the longer is kept. */
export function sharedPassages(left: readonly Fingerprint[], right: readonly Fingerprint[]): [Span, Span][] {
  const [usedLeft, usedRight] = [new Set<number>(), new Set<number>()];
  const kept: Run[] = [];
  for (const run of runsOf(left, right).sort((a, b) => b.length - a.length)) {
    const steps = Array.from({ length: run.length }, (_, step) => step);
    const fresh = steps.filter((step) => !usedLeft.has(run.left + step) && !usedRight.has(run.right + step));
    if (fresh.length <= run.length * LEAST_NEW_SHARE) continue;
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
      if (continues(i, j) && left[i - 1]?.hash === right[j - 1]?.hash) return [];
      let length = 1;
      while (continues(i + length, j + length)) length++;
      return { left: i, right: j, length };
    }),
  );
}

/** Consecutive fingerprints of one function overlap in their lines. A gap means that another function has begun. */
function follows(previous: Fingerprint | undefined, next: Fingerprint | undefined): boolean {
  return !!previous && previous.file === next?.file && previous.from <= next.from && next.from <= previous.to;
}

function spanOf(prints: readonly Fingerprint[], start: number, length: number): Span {
  const { file, from } = prints[start]!;
  return { file, from, to: prints[start + length - 1]!.to };
}
