// What the program does as it was handed in, which every edited copy is compared with.
import type { Finding } from "../core/finding.js";
import { faultKey } from "../core/judgement.js";
import type { TextFile } from "../core/program.js";
import { languageCalled } from "../languages/registry.js";
import type { ProgramCopy, Tried } from "../runner/program-copy.js";
import { LIMIT_CODES } from "../runner/shrink.js";
import type { ScreenProbe } from "../sandbox/toolchain.js";
import { groupBy } from "../support/lists.js";
import type { LinePenalty } from "./candidates.js";
import type { FaultyProgram } from "./faulty-program.js";
import { type KnownProbe, MOST_COUNTED_STEPS, stepLimit, stepsOf } from "./probes.js";
import { behavioursOf, hasBrokenDown, lacksNumber, numbersPrinted, replayOf, wantedOf } from "./screening.js";
import { suspicionOf } from "./suspicion.js";

/** A case that is known to hang is followed only far enough to see its loop. */
const STEPS_OF_A_HANG = 20_000;
/** A fresh input may be larger than any case. */
const TIMES_LARGEST_CASE = 10;

export interface SearchProbe extends KnownProbe {
  /** Of the program as handed in. Unknown for a fresh input. */
  findings?: Finding[];
  /** Whether the program as handed in ran to its end. */
  didFinish?: boolean;
  /** Set if a screen can repeat it. */
  screen?: ScreenProbe;
  /** What the program as handed in does in a screen. */
  behaviour?: string;
  /** Those that a right copy prints. */
  numbers?: number[];
  /** Whether each behaviour that has been seen in a screen is right. */
  verdicts: Map<string, boolean>;
}

export interface Baseline {
  main: string;
  sources: TextFile[];
  /** The failing cases first, and of those the shortest. */
  cases: SearchProbe[];
  fresh: SearchProbe[];
  /** The cases of each fault, the fault with the most first. */
  faults: SearchProbe[][];
  penalty: LinePenalty;
  mostSteps: number | undefined;
}

export function isPassed({ findings }: Pick<SearchProbe, "findings">): boolean {
  return findings?.length === 0;
}

export async function baselineOf(
  { assignment, judgement, workbench }: FaultyProgram,
  known: readonly KnownProbe[],
): Promise<Baseline | undefined> {
  const copy = await workbench.build([], { mostSteps: MOST_COUNTED_STEPS });
  if (!copy || copy.facts.problems.length > 0) return undefined;
  const language = languageCalled(assignment.language);
  const surveyed: { probe: SearchProbe; tried: Tried }[] = [];
  for (const [index, { findings }] of judgement.cases.entries()) {
    const probe = known[index];
    const mostSteps = findings.some(({ code }) => LIMIT_CODES.has(code))
      ? STEPS_OF_A_HANG
      : MOST_COUNTED_STEPS;
    const [tried] = probe ? await copy.try([{ ...probe, mostSteps }]) : [];
    if (probe && tried)
      surveyed.push({
        probe: {
          ...probe,
          findings,
          didFinish: tried.runs.every(({ run }) => run.ending.kind === "finished"),
          verdicts: new Map(),
        },
        tried,
      });
  }
  const ownSteps = ({ probe, tried }: (typeof surveyed)[number]): number =>
    isPassed(probe) || Number.isFinite(stepsOf(tried)) ? stepsOf(tried) : 0;
  const longest = Math.max(...surveyed.map(ownSteps));
  for (const each of surveyed) {
    const { probe, tried } = each;
    // With no model to go by, a failing case may need as long as the longest.
    probe.mostSteps = stepLimit(
      probe.model?.steps ?? 0,
      probe.model || isPassed(probe) ? ownSteps(each) : Math.max(longest, STEPS_OF_A_HANG),
    );
    if (language.screens) addScreen(probe, probe.model ? probe.model.replay : replayOf(tried, false));
  }
  const cases = surveyed.map(({ probe }) => probe);
  const mostSteps = cases.every((each) => each.mostSteps)
    ? Math.max(...cases.map((each) => each.mostSteps ?? 0))
    : undefined;
  const fresh = known
    .filter(({ isFresh }) => isFresh)
    .map((each): SearchProbe => {
      const probe = {
        ...each,
        mostSteps: mostSteps && stepLimit(each.model?.steps ?? 0, TIMES_LARGEST_CASE * mostSteps),
        verdicts: new Map(),
      };
      if (language.screens) addScreen(probe, each.model?.replay);
      return probe;
    });
  await calibrate(copy, cases, fresh);
  const sizeOf = ({ input }: SearchProbe): number => JSON.stringify(input).length;
  cases.sort((a, b) => Number(isPassed(a)) - Number(isPassed(b)) || sizeOf(a) - sizeOf(b));
  const failed = cases.flatMap((probe) =>
    (probe.findings ?? []).slice(0, 1).map((finding) => ({ probe, key: faultKey(finding) })),
  );
  const runs = surveyed.map(({ probe, tried }) => ({
    hasFailed: !isPassed(probe),
    lines: tried.runs.flatMap(({ run }) => run.coverage?.lines ?? []),
  }));
  return {
    main: copy.facts.main,
    sources: workbench.texts.filter(({ path }) => copy.facts.sourcePaths.includes(path)),
    cases,
    fresh,
    faults: [...groupBy(failed, ({ key }) => key).values()]
      .map((group) => group.map(({ probe }) => probe))
      .sort((a, b) => b.length - a.length),
    penalty: suspicionOf(runs, language.grammar.functions),
    mostSteps,
  };
}

/** A longer run costs more than the build that screening would save. */
const MOST_SCREENED_STEPS = 100_000;

function addScreen(probe: SearchProbe, replay: Pick<ScreenProbe, "request" | "typed"> | undefined): void {
  const { mostSteps = Infinity, model } = probe;
  if (!replay || (!probe.isFresh && mostSteps > MOST_SCREENED_STEPS)) return;
  probe.screen = {
    ...replay,
    mostSteps: Math.min(mostSteps, MOST_SCREENED_STEPS),
    wanted: wantedOf(model?.behaviour),
  };
  if (model?.behaviour && !model.behaviour.startsWith("hang")) probe.verdicts.set(model.behaviour, true);
}

/** The screen is trusted only as far as it agrees with the judge about the program as handed in. */
async function calibrate(
  copy: ProgramCopy,
  cases: readonly SearchProbe[],
  fresh: readonly SearchProbe[],
): Promise<void> {
  const all = [...cases, ...fresh];
  // A number that the model prints whatever the input is part of its wording.
  const printed = all.flatMap(({ model }) => (model?.behaviour ? [numbersPrinted(model.behaviour)] : []));
  for (const probe of all)
    probe.numbers = numbersPrinted(probe.model?.behaviour).filter(
      (number) => !printed.every((each) => each.includes(number)),
    );
  for (const probe of cases) {
    if (!probe.screen) continue;
    const [behaviour = "hang\0"] = await behavioursOf(copy, [probe.screen]);
    probe.behaviour = behaviour;
    if (isPassed(probe) || !probe.verdicts.has(behaviour)) probe.verdicts.set(behaviour, isPassed(probe));
    if (isPassed(probe) ? !looksWrong(behaviour, probe) : !probe.didFinish || !hasBrokenDown(behaviour))
      continue;
    // The judge allows other answers than the model's, or the screen cannot run this program at all.
    for (const each of all) {
      each.screen =
        hasBrokenDown(behaviour) || !each.screen ? undefined : { ...each.screen, wanted: undefined };
      each.numbers = [];
    }
  }
}

export function looksWrong(behaviour: string, { screen, model, numbers = [] }: SearchProbe): boolean {
  if (lacksNumber(behaviour, numbers)) return true;
  if (screen?.wanted !== undefined) return !behaviour.startsWith(screen.wanted);
  return (
    behaviour.startsWith("hang") ||
    (model?.behaviour !== undefined && hasBrokenDown(behaviour) && !hasBrokenDown(model.behaviour))
  );
}
