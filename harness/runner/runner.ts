import { homedir } from "node:os";
import { dirname } from "node:path";
import type { Case, Assignment } from "../core/assignment.js";
import type { Trial } from "../core/judge.js";
import type { Judgement } from "../core/judgement.js";
import type { Submission } from "../core/submission.js";
import { loadJudge } from "../judges/registry.js";
import { Toolchains } from "../languages/toolchains.js";
import { MissingRuntime } from "../sandbox/runtime.js";
import { requireSandbox, type SandboxMode } from "../sandbox/sandbox.js";
import { codeOf, InputError } from "../support/errors.js";
import { packagePath } from "../support/package.js";
import { Station, type StationOptions } from "./assignment-runner.js";
import { graderError } from "./build-findings.js";
import { failedOutright } from "./judge-submission.js";
import { readContent } from "./read-work.js";
import { recordRuns } from "./stats.js";

export type { SandboxMode };

export interface RunnerOptions extends StationOptions {
  /** Further folders that student code must not see, even if they lie among the system's. */
  hidden?: readonly string[];
  /** When root has no sandbox, student code runs under this user id if the runtime allows. */
  unsandboxedUser?: number;
  /** Called once for each thing that this machine lacks. */
  onWarning?: (message: string) => void;
}

export interface Runner {
  /** Never rejects for anything that a submission does. Several may be under way at once. */
  judge(assignment: Assignment, submission: Submission): Promise<Judgement>;
  /** Throws InputError, saying what to install, if this machine lacks the assignment's language. */
  requireRuntime(assignment: Assignment): Promise<void>;
  /** What the assignment's model solution does with a case. Throws InputError if it does not build or finish. */
  runModel(assignment: Assignment, testCase: Case): Promise<Trial<unknown, unknown>>;
  /** How many times student code has been run, cached results aside. */
  readonly runs: number;
  close(): Promise<void>;
}

export async function openRunner(options: RunnerOptions = {}): Promise<Runner> {
  const { sandbox: mode = "auto", fresh = false, cacheFolder, onWarning } = options;
  if (mode === "require") await requireSandbox();
  const warned = new Set<string>();
  const warn = (message: string): void => {
    if (!warned.has(message)) onWarning?.(message);
    warned.add(message);
  };
  const hidden = [
    homedir(),
    process.cwd(),
    packagePath(),
    ...(cacheFolder ? [dirname(cacheFolder)] : []),
    ...(options.hidden ?? []),
  ];
  const toolchains = new Toolchains({ mode, hidden, warn, user: options.unsandboxedUser }, fresh);

  const stations = new Map<Assignment, Promise<Station>>();
  const stationFor = (assignment: Assignment): Promise<Station> => {
    if (!stations.has(assignment)) {
      hidden.push(dirname(assignment.folder), assignment.folder);
      const tools = Promise.all([toolchains.get(assignment.language), loadJudge(assignment)]);
      stations.set(
        assignment,
        tools.then(([toolchain, judge]) => Station.open(assignment, judge, toolchain, options)),
      );
    }
    return stations.get(assignment)!;
  };

  const requireStation = (assignment: Assignment): Promise<Station> =>
    stationFor(assignment).catch((error: unknown) => {
      throw error instanceof MissingRuntime ? new InputError(error.message) : error;
    });

  let allRuns = 0;
  return {
    async judge(assignment, submission) {
      try {
        const { judgement, runs } = await (
          await stationFor(assignment)
        ).examine(await readContent(submission));
        allRuns += runs;
        recordRuns(submission, runs);
        return judgement;
      } catch (error) {
        if (error instanceof InputError || codeOf(error) === "ENOSPC") throw error;
        if (error instanceof MissingRuntime) warn(`${assignment.id} cannot be marked here. ${error.message}`);
        return failedOutright(assignment, graderError(error));
      }
    },
    async requireRuntime(assignment) {
      await requireStation(assignment);
    },
    async runModel(assignment, testCase) {
      const { model } = await requireStation(assignment);
      if (!model)
        throw new InputError(
          `${assignment.id} has no model solution. Name one with \`model:\` in assignment.yaml.`,
        );
      const { name, hidden: isHidden, input } = testCase;
      return { name, hidden: isHidden, input, seen: await model.onCase(testCase) };
    },
    get runs() {
      return allRuns;
    },
    async close() {
      try {
        for (const opened of await Promise.allSettled(stations.values())) {
          if (opened.status === "fulfilled") await opened.value.close();
        }
      } finally {
        await toolchains.close();
      }
    },
  };
}
