// The inputs that edited copies are tried on: the cases, and fresh ones from the judge.
import { isDeepStrictEqual } from "node:util";
import type { Assignment, Case } from "../core/assignment.js";
import type { Run } from "../core/program.js";
import { needsModel } from "../judges/registry.js";
import { languageCalled } from "../languages/registry.js";
import { isSource } from "../languages/source-files.js";
import type { Probe, ProgramCopy, Tried } from "../runner/program-copy.js";
import type { Runner } from "../runner/runner.js";
import { filesAt } from "../runner/staff-files.js";
import type { Workbench } from "../runner/workbench.js";
import type { Variety } from "../runner/worker/protocol.js";
import type { ScreenProbe } from "../sandbox/toolchain.js";
import { unique } from "../support/lists.js";
import { behavioursOf, replayOf } from "./screening.js";

/** Counting this many steps takes about half a second. A longer run is limited by the clock instead. */
export const MOST_COUNTED_STEPS = 1_000_000;

export interface KnownProbe extends Probe {
  /** The case that it is, or that it was made after. */
  like: Case;
  isFresh: boolean;
  /** Absent where there is no model solution, or the case needs none. */
  model?: {
    /** Infinity if they were too many to count. */
    steps: number;
    replay?: Pick<ScreenProbe, "request" | "typed">;
    behaviour?: string;
  };
}

export function stepsOf({ runs }: Pick<Tried, "runs">): number {
  return Math.max(
    0,
    ...runs.map(({ run }) => (run.ending.kind === "timeout" ? Infinity : (run.coverage?.steps ?? 0))),
  );
}

/** The cases in their order, then fresh inputs. They are the same for every student and every run. */
export function probesOf(
  runner: Runner,
  assignment: Assignment,
  varieties: readonly Variety[],
): Promise<KnownProbe[]> {
  const files = assignment.model === undefined ? [] : filesAt(assignment.model);
  return runner.withWorkbench(assignment, { files }, async (workbench) => {
    const cases: KnownProbe[] = [];
    for (const like of assignment.cases) {
      const expected =
        files.length > 0 && needsModel(assignment, like)
          ? await runner.expectedOf(assignment, like)
          : like.expected;
      cases.push({ name: like.name, hidden: like.hidden, input: like.input, expected, like, isFresh: false });
    }
    const fresh: KnownProbe[] = [];
    const written = workbench.texts.flatMap(({ path, text }) =>
      isSource(path) ? (text.match(/(?<![\w.])\d{1,9}(\.\d+)?\b/g) ?? []) : [],
    );
    const numbers = unique(written.map(Number));
    for (const variety of varieties) {
      // A short input is quicker to run, and makes a better example.
      const varied = (await workbench.vary({ ...variety, numbers })).sort(
        (a, b) => JSON.stringify(a.input).length - JSON.stringify(b.input).length,
      );
      for (const { like, input } of varied) {
        const isKnown = fresh.some((each) => isDeepStrictEqual(each.input, input));
        const probe = !isKnown && cases[like] && (await probeLike(cases[like], input, workbench));
        if (probe) fresh.push(probe);
      }
    }
    const model = files.length > 0 ? await workbench.build([], { mostSteps: MOST_COUNTED_STEPS }) : undefined;
    return model ? onModel([...cases, ...fresh], model, assignment) : [...cases, ...fresh];
  });
}

/** Another input under a case's name. Nothing if the model solution cannot do it. */
export async function probeLike(
  like: KnownProbe,
  input: unknown,
  workbench: Workbench,
): Promise<KnownProbe | undefined> {
  const expected = like.expected === undefined ? { seen: undefined } : await workbench.onModel(input);
  return expected && { ...like, input, expected: expected.seen, isFresh: true };
}

/** Adds what the model does. A fresh input is dropped if the model ends on it as it does on no case, as by raising. */
async function onModel(
  probes: KnownProbe[],
  model: ProgramCopy,
  { language }: Assignment,
): Promise<KnownProbe[]> {
  const endingOf = ({ ending, raised, exitStatus, value }: Run): string =>
    JSON.stringify([ending.kind, raised?.types[0], exitStatus, value === null]);
  const usualEndings = new Set<string>();
  const kept: KnownProbe[] = [];
  for (const probe of probes) {
    const [tried] =
      probe.expected === undefined ? [] : await model.try([{ ...probe, mostSteps: MOST_COUNTED_STEPS }]);
    const endings = tried?.runs.map(({ run }) => endingOf(run)) ?? [];
    if (!probe.isFresh) for (const ending of endings) usualEndings.add(ending);
    else if (!endings.every((ending) => usualEndings.has(ending))) continue;
    kept.push(tried ? { ...probe, model: { steps: stepsOf(tried), replay: replayOf(tried, true) } } : probe);
  }
  const replayed = languageCalled(language).screens
    ? kept.flatMap(({ model: own }) => (own?.replay ? [{ own, replay: own.replay }] : []))
    : [];
  for (const { own, replay } of replayed)
    [own.behaviour] = await behavioursOf(model, [{ ...replay, mostSteps: MOST_COUNTED_STEPS }]);
  return kept;
}

/** A copy may take this many times the model's steps, since the model may leave its loops to a library. */
const TIMES_MODEL = 20;
/** And this many times its own, since a bug may have cut its work short. */
const TIMES_OWN = 5;
/** Enough for nested loops over a short list, however little the model does. */
const SPARE_STEPS = 3000;

/** Nothing if the runs are too long to count. */
export function stepLimit(model: number, own: number): number | undefined {
  const most = SPARE_STEPS + Math.max(TIMES_MODEL * model, TIMES_OWN * own);
  return Number.isFinite(most) ? most : undefined;
}
