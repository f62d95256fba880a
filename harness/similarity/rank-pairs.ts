import { digest } from "../support/digest.js";
import { groupBy } from "../support/lists.js";
import { FingerprintIndex } from "./fingerprint-index.js";

/** A fingerprint that this many programs share may be one ring of copiers, so it keeps nearly its full weight. */
const RING = 6;
/** Only fingerprints in at most this many programs suggest a pair, which keeps the work linear in the class. */
const RARE = 24;
const CANDIDATES_EACH = 5;
/** Programs that are mostly common code, or tiny, cannot reach a high score: none counts as smaller than this. */
const LEAST_EVIDENCE = 25;

export interface ScoredPair {
  left: number;
  right: number;
  score: number;
}

/** Scores the likely pairs among programs, each given as its sorted, distinct fingerprints. Highest first. */
export function rankPairs(programs: readonly Int32Array[]): ScoredPair[] {
  // Identical programs count once, or a large ring would make its own code look common.
  const twins = [...groupBy(programs.keys(), (program) => digest(programs[program]!.join())).values()];
  const isCopied = (group: number[]): boolean =>
    programs[group[0]!]!.length >= LEAST_EVIDENCE && group.length <= Math.max(RING, programs.length / 2);
  const identical = twins.filter(isCopied).flatMap((group) => pairsBetween(group, group, 1));
  const alike = scoreCandidates(twins.map((group) => programs[group[0]!]!)).flatMap(
    ({ left, right, score }) => pairsBetween(fewOf(twins[left]!), fewOf(twins[right]!), score),
  );
  return [...identical, ...alike].sort((a, b) => b.score - a.score || a.left - b.left || a.right - b.right);
}

/** Every pair of a large ring would crowd out all others, so its first member stands for it. */
function fewOf(group: readonly number[]): readonly number[] {
  return group.length <= RING ? group : group.slice(0, 1);
}

function pairsBetween(some: readonly number[], others: readonly number[], score: number): ScoredPair[] {
  return fewOf(some).flatMap((one) =>
    others
      .filter((other) => some !== others || other > one)
      .map((other) => ({ left: Math.min(one, other), right: Math.max(one, other), score })),
  );
}

function scoreCandidates(programs: readonly Int32Array[]): ScoredPair[] {
  const index = new FingerprintIndex(programs);
  const weights = programs.map((hashes) =>
    Float32Array.from(hashes, (hash) => weightOf(index.count(hash), programs.length)),
  );
  const totals = weights.map((each) => each.reduce((total, weight) => total + weight, 0));
  const pairs = new Map<number, ScoredPair>();
  for (const [program, hashes] of programs.entries()) {
    for (const other of candidatesFor(program, hashes, index)) {
      const [left, right] = [Math.min(program, other), Math.max(program, other)];
      const shared = sharedWeight(programs[left]!, programs[right]!, weights[left]!);
      const [smaller, larger] = [
        Math.min(totals[left]!, totals[right]!),
        Math.max(totals[left]!, totals[right]!),
      ];
      // Leaning towards the smaller program keeps padding from hiding a copy.
      const size = Math.max(LEAST_EVIDENCE, smaller ** 0.75 * larger ** 0.25);
      pairs.set(left * programs.length + right, {
        left,
        right,
        score: Math.round((100 * shared) / size) / 100,
      });
    }
  }
  return [...pairs.values()];
}

/** 1 for code that only a pair has, falling towards 0 as it becomes common. */
function weightOf(holders: number, classSize: number): number {
  const others = Math.max(0, holders - 2);
  const byCount = 1 / (1 + (others / Math.max(RING, classSize / 50)) ** 2);
  // In a class of three or four, code that all of them have may as well be copied as given.
  const byShare = 1 - (others / Math.max(3, classSize - 2)) ** 2;
  return byCount * byShare;
}

/** The programs that share the most rare fingerprints with this one. */
function candidatesFor(program: number, hashes: Int32Array, index: FingerprintIndex): number[] {
  const votes = new Map<number, number>();
  for (const hash of hashes) {
    if (index.count(hash) > RARE) continue;
    const holders = index.holders(hash);
    for (const other of holders)
      if (other !== program) votes.set(other, (votes.get(other) ?? 0) + 1 / holders.length);
  }
  return [...votes]
    .sort((a, b) => b[1] - a[1] || a[0] - b[0])
    .slice(0, CANDIDATES_EACH)
    .map(([other]) => other);
}

function sharedWeight(left: Int32Array, right: Int32Array, leftWeights: Float32Array): number {
  let shared = 0;
  for (let i = 0, j = 0; i < left.length && j < right.length;) {
    if (left[i] === right[j]) shared += leftWeights[i]!;
    if (left[i]! <= right[j]!) i++;
    else j++;
  }
  return shared;
}
