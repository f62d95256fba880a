import { afterAll } from "vitest";
import type { Limits } from "../../harness/core/program.js";
import { languageCalled } from "../../harness/languages/registry.js";
import { Toolchains } from "../../harness/languages/toolchains.js";
import { HostedProgram } from "../../harness/sandbox/hosted-program.js";
import type { SandboxMode } from "../../harness/sandbox/sandbox.js";
import type { BatchedTask, BuildOrder, RunRequest } from "../../harness/sandbox/toolchain.js";

const opened = new Map<string, Toolchains>();
const programs: HostedProgram[] = [];
afterAll(async () => {
  await Promise.all(programs.map((program) => program.close()));
  await Promise.all([...opened.values()].map((toolchains) => toolchains.close()));
});

interface Options {
  sandbox?: SandboxMode;
  fresh?: boolean;
  limits?: Partial<Limits>;
  order?: Partial<BuildOrder>;
}

/** Builds real files and hosts them. The main file is called `main`, or in Java `Main`. */
export async function host(language: string, files: Record<string, string>, options: Options = {}) {
  const { sandbox = "auto", fresh = false } = options;
  const key = `${sandbox} ${fresh}`;
  if (!opened.has(key))
    opened.set(key, new Toolchains({ mode: sandbox, isTrusted: true, hidden: [], warn() {} }, fresh));
  const limits = { cpuSeconds: 5, memoryMb: 128, outputKb: 64, ...options.limits };
  const texts = Object.entries(files).map(([path, text]) => ({ path, text }));
  const build = (await (
    await opened.get(key)!.get(language)
  ).build({
    main: languageCalled(language).files.mainName(language === "java" ? "Main" : "main"),
    texts,
    files: texts.map(({ path, text }) => ({ path, content: text })),
    limits,
    supplied: [],
    tests: [],
    libraries: [],
    upcoming: [],
    ...options.order,
  }))!;
  const program = new HostedProgram(build);
  programs.push(program);
  const run = (task: RunRequest, lines: (string | undefined)[]) => {
    const left = [...lines];
    return program.run(task, () => (left.length > 0 ? left.shift() : null), limits, 1);
  };
  return {
    facts: build.facts,
    release: () => program.release(),
    request: async (task: RunRequest, ...lines: string[]) => (await run(task, lines)).run,
    batch: (...tasks: Omit<BatchedTask, "seed">[]) =>
      program.runBatch(
        tasks.map((each) => ({ ...each, seed: 1 })),
        limits,
      ),
    outcome: (...lines: (string | undefined)[]) => run({ kind: "converse" }, lines),
    /** Types the lines, then ends the input. `undefined` hangs up. */
    converse: async (...lines: (string | undefined)[]) => (await run({ kind: "converse" }, lines)).run,
    call: async (name: string, ...args: never[] | (string | number)[]) =>
      (await run({ kind: "call", name, args }, [])).run,
  };
}

/** A Java program from the body of its main method, which is on line 2. */
export function javaMain(body: string, members = "") {
  return {
    "Main.java": `import java.util.*; import java.io.*; public class Main { public static void main(String[] args) throws Exception {\n${body}\n}\n${members}\n}`,
  };
}
