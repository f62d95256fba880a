import type { Diagnosis, Finding, Note } from "./finding.js";

export interface CaseVerdict {
  name: string;
  /** Empty if the case passed. */
  findings: Finding[];
}

/** All that judging found out about one submission. It knows no points, so a new weight reruns nothing. */
export interface Judgement {
  cases: CaseVerdict[];
  /** For each fault that failed a case, the finding to lead with: on the smallest input known to show it. */
  examples: Finding[];
  /** Findings that fail no case. */
  findings: Finding[];
  diagnoses: Diagnosis[];
  notes: Note[];
  /** What judging showed to be wrong with the assignment itself. The run warns of each once. */
  warnings?: string[];
}

/** Findings with the same key are one fault. */
export function faultKey({ code, topic }: Pick<Finding, "code" | "topic">): string {
  return topic === undefined ? code : `${code}/${topic}`;
}
