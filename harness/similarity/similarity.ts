import { setImmediate as nextTurn } from "node:timers/promises";
import type { Assignment } from "../core/assignment.js";
import { PAST_WORK_PREFIX, type SimilarPair } from "../core/similar-pair.js";
import type { Submission } from "../core/submission.js";
import { languageCalled } from "../languages/registry.js";
import { digest } from "../support/digest.js";
import { unique } from "../support/lists.js";
import { readComparedFiles } from "./compared-files.js";
import type { Fingerprint } from "./fingerprints.js";
import { rankPairs } from "./rank-pairs.js";
import { findSharedPassages } from "./shared-passages.js";
import { cached } from "./similarity-cache.js";
import { readSuppliedCode } from "./supplied-code.js";

/** About as many as staff can read. */
const MAX_SIMILAR_PAIRS = 50;
/** Lower scores are not listed, because independent programs share a little by chance. */
const MIN_SIMILARITY = 0.25;

/**
 * The pairs of submissions that share the most code, for each assignment. Highest score first.
 * Work from past classes is paired only with this class's.
 */
export async function findSimilar(
  groups: readonly { assignment: Assignment; submissions: readonly Submission[] }[],
  { cacheFolder }: { cacheFolder?: string } = {},
): Promise<SimilarPair[]> {
  const pairs: SimilarPair[] = [];
  for (const { assignment, submissions } of groups) {
    if (submissions.length > 1)
      pairs.push(...(await compareSubmissions(assignment, submissions, cacheFolder)));
  }
  return pairs.sort((a, b) => b.score - a.score);
}

/** Only keys and hashes are held for the whole class. Source is read again for the few that need it. */
async function compareSubmissions(
  assignment: Assignment,
  submissions: readonly Submission[],
  cacheFolder: string | undefined,
): Promise<SimilarPair[]> {
  const { id, language: languageId, main } = assignment;
  const language = languageCalled(languageId);
  const supplied = readSuppliedCode(assignment, language);
  const isPast = (student: string): boolean => student.startsWith(PAST_WORK_PREFIX);
  const sorted = submissions
    .map(supplied.withoutFiles)
    .sort(
      (a, b) => Number(isPast(a.student)) - Number(isPast(b.student)) || (a.student < b.student ? -1 : 1),
    );
  const students = sorted.map((submission) => submission.student);
  const keys: string[] = [];
  for (const submission of sorted)
    keys.push(digest(languageId, supplied.key, await readComparedFiles(submission, language, main)));

  const readFingerprints = async (index: number): Promise<Fingerprint[]> => {
    // Programs may be running meanwhile, and they need the grader's attention.
    await nextTurn();
    const { fingerprint } = await import("./fingerprints.js");
    const files = await readComparedFiles(sorted[index]!, language, main);
    return supplied.withoutPassages(await fingerprint(files, language));
  };

  return cached(cacheFolder, digest(id, students, keys), async () => {
    const programs: Int32Array[] = [];
    for (const [index, key] of keys.entries()) {
      const hashes = await cached(cacheFolder, key, async () => {
        const fingerprints = await readFingerprints(index);
        return unique(fingerprints.map(({ hash }) => hash));
      });
      programs.push(Int32Array.from(hashes).sort());
    }
    const ranked = rankPairs(programs, (program) => isPast(students[program]!));
    const best = ranked.filter(({ score }) => score >= MIN_SIMILARITY);
    const pairs: SimilarPair[] = [];
    for (const { left, right, score } of best.slice(0, MAX_SIMILAR_PAIRS)) {
      const matches = await cached(cacheFolder, digest(keys[left], keys[right]), async () =>
        findSharedPassages(await readFingerprints(left), await readFingerprints(right)),
      );
      pairs.push({ assignment: id, students: [students[left]!, students[right]!], score, matches });
    }
    return pairs;
  });
}
