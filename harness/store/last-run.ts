import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import type { Score } from "../core/result.js";
import type { FirstSeen } from "./marks-sheet/resubmitted.js";
import { writeReport } from "./output-file.js";

const RECORD = ".last-run.json";
const SCORES = ".last-scores.gz";

/** What later commands need to know of a run, beyond its reports. */
export interface RunRecord {
  /** Absolute, like the paths of `marks`. */
  roster?: string;
  marks: { path: string; digest: string }[];
  /** How many students `--only` left without a current mark. */
  skipped: number;
  /** Non-submitters with a hold or an extension, by `keyOf`. They are given no zero. */
  excused: string[];
  firstSeen: FirstSeen;
  /** Stands for the marks, so that files exported from other marks can be withdrawn. */
  outcome?: string;
}

/** A student's automatic mark, which a run with `--only` keeps for everyone else. */
export interface KeptScore {
  key: string;
  /** Stands for the work and the cases that it was given for. */
  basis: string;
  score: Score;
}

export function readRecord(out: string): RunRecord {
  const empty = { marks: [], skipped: 0, excused: [], firstSeen: {} };
  try {
    return { ...empty, ...(JSON.parse(readFileSync(join(out, RECORD), "utf8")) as Partial<RunRecord>) };
  } catch {
    return empty;
  }
}

/** A damaged file keeps nothing, and the run then says who is left without a mark. */
export function readScores(out: string): Map<string, KeptScore> {
  try {
    const lines = gunzipSync(readFileSync(join(out, SCORES)))
      .toString()
      .trimEnd()
      .split("\n");
    return new Map(lines.map((line) => JSON.parse(line) as KeptScore).map((kept) => [kept.key, kept]));
  } catch {
    return new Map();
  }
}

export function writeRecord(out: string, record: RunRecord, scores: readonly KeptScore[]): void {
  // Gzip files may be laid end to end, so a large class is never one string.
  const packed = scores.map((kept) => Buffer.from(gzipSync(`${JSON.stringify(kept)}\n`, { level: 1 })));
  writeReport(out, SCORES, Buffer.concat(packed));
  writeReport(out, RECORD, `${JSON.stringify(record, undefined, 2)}\n`);
}
