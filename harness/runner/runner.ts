import { homedir } from "node:os";
import { dirname } from "node:path";
import type { Case, Suite } from "../core/assignment.js";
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

export interface ExaminerOptions extends StationOptions {
  /** Further folders that student code must not see, even if they lie among the system's. */
  hidden?: readonly string[];
  /** When root has no sandbox, student code runs under this user id if the runtime allows. */
  unsandboxedUser?: number;
  /** Called once for each thing that this machine lacks. */
  onWarning?: (message: string) => void;
}

export interface Examiner {
  /** Never rejects for anything that a submission does. Several may be under way at once. */
  examine(suite: Suite, submission: Submission): Promise<Judgement>;
  /** Throws InputError, saying what to install, if this machine lacks the assignment's language. */
  requireRuntime(suite: Suite): Promise<void>;
  /** What the suite's model solution does with a case. Throws InputError if it does not build or finish. */
  runModel(suite: Suite, testCase: Case): Promise<Trial<unknown, unknown>>;
  /** How many times student code has been run, cached results aside. */
  readonly runs: number;
  close(): Promise<void>;
}

export async function openExaminer(options: ExaminerOptions = {}): Promise<Examiner> {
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

  const stations = new Map<Suite, Promise<Station>>();
  const stationFor = (suite: Suite): Promise<Station> => {
    if (!stations.has(suite)) {
      hidden.push(dirname(suite.folder), suite.folder);
      const tools = Promise.all([toolchains.get(suite.language), loadJudge(suite)]);
      stations.set(
        suite,
        tools.then(([toolchain, judge]) => Station.open(suite, judge, toolchain, options)),
      );
    }
    return stations.get(suite)!;
  };

  const requireStation = (suite: Suite): Promise<Station> =>
    stationFor(suite).catch((error: unknown) => {
      throw error instanceof MissingRuntime ? new InputError(error.message) : error;
    });

  let allRuns = 0;
  return {
    async examine(suite, submission) {
      try {
        const { judgement, runs } = await (await stationFor(suite)).examine(await readContent(submission));
        allRuns += runs;
        recordRuns(submission, runs);
        return judgement;
      } catch (error) {
        if (error instanceof InputError || codeOf(error) === "ENOSPC") throw error;
        if (error instanceof MissingRuntime) warn(`${suite.id} cannot be marked here. ${error.message}`);
        return failedOutright(suite, graderError(error));
      }
    },
    async requireRuntime(suite) {
      await requireStation(suite);
    },
    async runModel(suite, testCase) {
      const { model } = await requireStation(suite);
      if (!model)
        throw new InputError(
          `${suite.id} has no model solution. Name one with \`model:\` in assignment.yaml.`,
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
