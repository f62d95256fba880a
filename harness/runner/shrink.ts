import type { Finding } from "../core/finding.js";
import type { AnyJudge, JudgedTrial } from "../core/judge.js";
import { faultKey } from "../core/judgement.js";
import { groupBy, minBy } from "../support/lists.js";

const PLAYS_PER_FAULT = 40;
const MOST_FAULTS_SHRUNK = 6;
/** Each rerun of these would cost a whole limit. */
const COSTLY = new Set(["timeout", "output-limit", "memory-limit"]);

type Tried = JudgedTrial<unknown, unknown>;

/** Plays and judges another input under a case's name. Nothing if it cannot be judged. */
export type Retry = (from: Tried, input: unknown) => Promise<Tried | undefined>;

/** For each fault, the finding on the smallest input that shows it. A public case is preferred to a hidden one. */
export async function leadingExamples(
  judge: AnyJudge,
  trials: readonly Tried[],
  retry: Retry,
): Promise<Finding[]> {
  const failures = trials.flatMap((trial) => trial.findings.map((finding) => ({ trial, finding })));
  const sizeOf = (input: unknown): number => judge.size?.(input) ?? JSON.stringify(input).length;
  const examples: Finding[] = [];
  for (const group of groupBy(failures, ({ finding }) => faultKey(finding)).values()) {
    const { trial, finding } = minBy(
      group,
      (each) => (each.finding.unsure ? 2e9 : 0) + (each.trial.hidden ? 1e9 : 0) + sizeOf(each.trial.input),
    )!;
    const worthIt = !COSTLY.has(finding.code) && !finding.unsure && examples.length < MOST_FAULTS_SHRUNK;
    examples.push(worthIt ? await shrink(judge, trial, finding, retry) : finding);
  }
  return examples;
}

async function shrink(judge: AnyJudge, start: Tried, first: Finding, retry: Retry): Promise<Finding> {
  let best = { trial: start, finding: first };
  const tried = new Set([JSON.stringify(start.input)]);
  for (let improved = true; improved;) {
    improved = false;
    for (const input of judge.smaller?.(best.trial, best.finding) ?? []) {
      if (tried.has(JSON.stringify(input))) continue;
      if (tried.add(JSON.stringify(input)).size > PLAYS_PER_FAULT + 1) return best.finding;
      // A smaller example is only a nicety, so an input that the judge cannot play is passed over.
      const trial = await retry(start, input).catch(() => undefined);
      if (trial?.findings.some(({ code }) => COSTLY.has(code))) return best.finding;
      const finding = trial?.findings.find((each) => faultKey(each) === faultKey(first) && !each.unsure);
      if (trial && finding) {
        best = { trial, finding };
        improved = true;
        break;
      }
    }
  }
  return best.finding;
}
