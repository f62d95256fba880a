// A reports folder of format version 1 has no stored runs. It kept each student's score, which holds the judgement.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Finding } from "../core/finding.js";
import { faultKey, type Judgement } from "../core/judgement.js";
import type { Score } from "../core/result.js";
import { unpackLines } from "./json-lines.js";

const FILE = ".last-scores.gz";

/** By `keyOf`. A damaged file gives none, and the run then says who is left without a mark. */
export function readVersion1Judgements(out: string): Map<string, Judgement> {
  try {
    const kept = unpackLines(readFileSync(join(out, FILE))) as { key: string; score: Score }[];
    return new Map(kept.map(({ key, score }) => [key, judgementIn(score)]));
  } catch {
    return new Map();
  }
}

export function removeVersion1Scores(out: string): void {
  rmSync(join(out, FILE), { force: true });
}

function judgementIn({ cases, faults, findings, notes }: Score): Judgement {
  const failedBy = new Map(faults.map((fault) => [fault.key, fault.cases]));
  const failsCase = (finding: Finding): boolean =>
    finding.case !== undefined && failedBy.get(faultKey(finding))?.includes(finding.case) === true;
  return {
    cases: cases.map(({ name }) => ({
      name,
      findings: findings.filter((each) => each.case === name && failsCase(each)),
    })),
    examples: faults.filter((fault) => fault.cases.length > 0).map(({ example }) => example),
    findings: findings.filter((finding) => !failsCase(finding)),
    diagnoses: faults.flatMap((fault) => fault.diagnoses),
    notes,
  };
}
