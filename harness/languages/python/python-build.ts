import { delimiter, posix } from "node:path";
import { isNotebook } from "../../core/cells.js";
import type { Limits, TextFile } from "../../core/program.js";
import { HostProcess } from "../../sandbox/host-process.js";
import { programFiles } from "../../sandbox/program-files.js";
import type { BuildProblem, Request } from "../../sandbox/protocol.js";
import type { Build, BuildOrder, PlainCommand, RunRequest, ScratchFile } from "../../sandbox/toolchain.js";
import { WarmHost } from "../../sandbox/warm-host.js";
import { watchBuild } from "../../sandbox/watch-build.js";
import { sourceStem } from "../file-names.js";
import { isNotebookName } from "../source.js";
import { hangTrace } from "../syntax/hang-trace.js";
import type { CompiledTests } from "./compiled-tests.js";
import { EXHAUSTED } from "./crashes.js";
import { pythonEnv } from "./environment.js";
import { pythonFiles } from "./file-names.js";
import type { Python } from "./find-python.js";
import { pythonGrammar } from "./grammar.js";
import { headlessEnv } from "./headless.js";
import { describeProgram, describeRun, listTestFiles, type ProgramSettings } from "./host-requests.js";
import { notebookRuns, pickProgram, showsValues } from "./notebooks/notebook-build.js";
import { librariesToPrepare } from "./packages.js";
import { plainCommand } from "./plain-command.js";
import { guessFramework, type Start, type Starter } from "./starter.js";

const BUILD_MEMORY_MB = 512;
/** A host imports libraries before any case's limits start. From outside, they are allowed for with this. */
const LIBRARY_ALLOWANCE = { cpuSeconds: 10, memoryMb: 512 };
const NO_ALLOWANCE = { cpuSeconds: 0, memoryMb: 0 };

export interface BuildTools {
  python: Python;
  starter: Starter;
  compiledTests: CompiledTests;
  /** The slow libraries that the program uses. */
  libraries: string[];
  fresh: boolean;
}

interface Program extends BuildTools {
  order: BuildOrder;
  settings: ProgramSettings;
  files: ScratchFile[];
  libraryAllowance: PlainCommand["overhead"];
}

export async function buildPython(order: BuildOrder, tools: BuildTools): Promise<Build | undefined> {
  const facts = pickProgram(order);
  if (!facts) return undefined;
  const settings = describeProgram(order, facts, tools);
  const files = programFiles(order, posix.dirname(facts.main));
  const libraryAllowance = tools.libraries.length > 0 ? LIBRARY_ALLOWANCE : NO_ALLOWANCE;
  const program: Program = { ...tools, order, settings, files, libraryAllowance };
  const first = order.expectsPlainRuns ? order.upcoming.find(({ kind }) => kind !== "converse") : undefined;
  // The runner's server then starts beside the host's. If it fails, its first run says so.
  if (first) startPlainRunner(program, first).catch(() => undefined);
  // Loading is the syntax check, so the host that did it goes on to serve the cases.
  const { host, problems } = await load(program);
  return {
    facts: { ...facts, problems },
    explainHang: (samples) => hangTrace(samples, sourcesAmong(files), pythonGrammar),
    run: notebookRuns(order, { main: facts.main, settings }),
    host: keepWarm(program, host),
    plain: (task, limits, seed) => planPlainRun(program, task, limits, seed),
  };
}

async function load(program: Program): Promise<{ host: HostProcess; problems: BuildProblem[] }> {
  const { order, settings, files, libraryAllowance, compiledTests } = program;
  const reusedHost = order.takeHost?.();
  const host = reusedHost ?? (await startHost(program));
  const fileRequests = files.map(({ path, content }): Request => ["file", path, content]);
  const loaded = host.ask(
    "loaded",
    ...fileRequests,
    ...testRequests(order),
    ...compiledTests.requestsFor(order.tests),
    ["load", JSON.stringify(settings)],
  );
  const memoryMb = Math.max(BUILD_MEMORY_MB, order.limits.memoryMb) + libraryAllowance.memoryMb;
  const answer = await watchBuild(host, memoryMb, loaded, EXHAUSTED);
  if (!reusedHost) compiledTests.keep(order.tests, answer.compiledTests ?? {});
  return { host, problems: answer.problems };
}

async function startHost({ python, starter, order, settings, files }: Program): Promise<HostProcess> {
  const env = pythonEnv(python);
  const preparation = {
    packages: python.packages,
    hasDriver: settings.hasDriver,
    libraries: librariesToPrepare(settings.libraries, files),
    framework: guessFramework(order.tests, settings.testFiles),
  };
  const { launcher, args } = await starter.host(preparation, env);
  return new HostProcess(launcher.launch(args, env));
}

function keepWarm(program: Program, first: HostProcess): WarmHost {
  let spare: HostProcess | undefined = first;
  const takeSpare = (): HostProcess | undefined => {
    const host = spare;
    spare = undefined;
    return host;
  };
  return new WarmHost({
    keepsWarm: !program.fresh,
    start: async () => takeSpare() ?? (await load(program)).host,
    takeSpare,
    request: async (task, limits, seed) => [
      "run",
      JSON.stringify(limits),
      JSON.stringify(describeRun(task, program.order, seed)),
    ],
    allowance: ({ cpuSeconds, memoryMb }) => ({
      cpuSeconds: cpuSeconds + 0.15,
      idleSeconds: 1.5 * cpuSeconds,
      memoryMb: memoryMb + 128 + program.libraryAllowance.memoryMb,
    }),
  });
}

function planPlainRun(
  program: Program,
  task: RunRequest,
  limits: Limits,
  seed: number,
): Promise<PlainCommand | undefined> {
  const { starter, order, settings } = program;
  const { main } = settings;
  const maxBytes = limits.outputKb * 1024;
  const env = plainEnv(program, task.kind === "converse" ? maxBytes : undefined);
  const run = JSON.stringify({ ...describeRun(task, order, seed), maxBytes });
  const mainText = order.texts.find(({ path }) => path === main)?.text ?? "";
  return plainCommand(task, {
    launcher: starter.launcher,
    startRunner: () => startPlainRunner(program, task),
    main,
    notebook: isNotebook(mainText) ? { showsValues: showsValues(task, order) } : undefined,
    files: programFiles(order, posix.dirname(main), task),
    env,
    libraries: program.libraryAllowance,
    requests: [...("file" in task ? testRequests(order) : []), ["run", JSON.stringify(settings), run]],
  });
}

function startPlainRunner(program: Program, task: RunRequest): Promise<Start> {
  const { python, starter, order } = program;
  const framework = guessFramework(order.tests, listTestFiles([task]));
  return starter.plainRunner({ packages: python.packages, framework }, plainEnv(program, undefined));
}

/** With `reportBytes`, the program leaves a report of its pictures. */
function plainEnv(
  { python, starter, libraries }: Program,
  reportBytes: number | undefined,
): Record<string, string> {
  const env = { ...pythonEnv(python), PYTHONPATH: python.packages.join(delimiter) };
  return libraries.length > 0 ? headlessEnv(env, starter.launcher.hostFolder, reportBytes) : env;
}

function testRequests({ tests }: BuildOrder): Request[] {
  return tests
    .filter(({ path }) => !isNotebookName(path))
    .map(({ path, content }) => ["test-file", path, content]);
}

function sourcesAmong(files: readonly ScratchFile[]): TextFile[] {
  return files
    .filter(({ path }) => sourceStem(path, pythonFiles) !== undefined)
    .map(({ path, content }) => ({ path, text: Buffer.from(content).toString() }));
}
