import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { FirstSeen } from "./marks-sheet/resubmitted.js";
import { writeReport } from "./output-file.js";

const RECORD = ".last-run.json";

/** What later commands need to know of the last `grade` command, beyond its stored runs. */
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
  /** The ids of the assignments, each of which has a stored run. Format version 1 has neither. */
  assignments?: string[];
}

export function readRecord(out: string): RunRecord {
  const empty = { marks: [], skipped: 0, excused: [], firstSeen: {} };
  try {
    return { ...empty, ...(JSON.parse(readFileSync(join(out, RECORD), "utf8")) as Partial<RunRecord>) };
  } catch {
    return empty;
  }
}

export function writeRecord(out: string, record: RunRecord): void {
  writeReport(out, RECORD, `${JSON.stringify(record, undefined, 2)}\n`);
}
