import type { TextFile } from "../core/program.js";
import type { Tried } from "../runner/program-copy.js";
import { sum } from "../support/lists.js";
import { type Baseline, isPassed, looksWrong, type SearchProbe } from "./baseline.js";
import { type Candidate, withCandidate } from "./candidates.js";
import { closeness, crashesLater } from "./screening.js";

/** The most that a wrong answer counts for, beside a passed case. It tells apart copies that pass equally many. */
const NEAR_MISS = 0.6;
/** A crash that comes later may have got past the first of two faults. */
const LATER_CRASH = 0.25;
/** A fresh input that passes shows that a copy is on the way, but the cases come first. */
const FRESH_PASS = 0.05;

/** What is known so far of one edited copy. */
export class CopyRecord {
  readonly behaviours = new Map<SearchProbe, string>();
  readonly #tried = new Map<SearchProbe, Tried["findings"]>();
  /** It does not build, or a screen gave up on it. */
  isBroken = false;

  constructor(
    /** The copy that this is one edit of. Nothing for the program as handed in. */
    readonly parent: CopyRecord | undefined,
    readonly candidate: Candidate,
  ) {}

  get edited(): TextFile[] {
    return withCandidate(this.parent?.edited ?? [], this.candidate);
  }

  get editCount(): number {
    return this.parent || this.candidate.isPair ? 2 : 1;
  }

  note(probe: SearchProbe, findings: Tried["findings"]): void {
    this.#tried.set(probe, findings);
    const behaviour = this.behaviours.get(probe);
    if (behaviour !== undefined) probe.verdicts.set(behaviour, findings.length === 0);
  }

  /** Nothing if only a run can tell. */
  passes(probe: SearchProbe): boolean | undefined {
    const findings = this.#tried.get(probe);
    if (findings) return findings.length === 0;
    const behaviour = this.behaviours.get(probe);
    if (behaviour === undefined) return undefined;
    return probe.verdicts.get(behaviour) ?? (looksWrong(behaviour, probe) ? false : undefined);
  }

  mayPass(probes: readonly SearchProbe[]): boolean {
    return !this.isBroken && probes.every((probe) => this.passes(probe) !== false);
  }

  /** How near it is to passing everything, in cases. */
  fitness({ cases, fresh }: Baseline): number {
    return (
      sum(cases.map((probe) => this.#credit(probe))) +
      FRESH_PASS * fresh.filter((probe) => this.passes(probe)).length
    );
  }

  #credit(probe: SearchProbe): number {
    const passes = this.passes(probe);
    const behaviour = this.behaviours.get(probe);
    if (passes) return 1;
    if (behaviour !== undefined && crashesLater(behaviour, probe.behaviour)) return LATER_CRASH;
    if (behaviour !== undefined) return NEAR_MISS * closeness(behaviour, probe.model?.behaviour);
    if (this.behaviours.size > 0 && probe.screen) return 0;
    if (passes === undefined && isPassed(probe)) return 1;
    const [finding] = this.#tried.get(probe) ?? probe.findings ?? [];
    return finding?.code === "crash" || finding?.code === "timeout" ? 0 : NEAR_MISS / 2;
  }
}
