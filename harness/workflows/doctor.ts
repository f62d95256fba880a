import manifest from "../../package.json" with { type: "json" };
import type { Assignment } from "../core/assignment.js";
import type { Language } from "../languages/language.js";
import { compareVersions, mismatchOf, mismatchText } from "../languages/versions.js";
import { MissingRuntime, type Runtime } from "../sandbox/runtime.js";
import { sandboxObstacle } from "../sandbox/sandbox.js";
import { groupBy } from "../support/lists.js";
import { listed } from "../support/words.js";

/** One thing that was looked at. `FIX` keeps work from being marked rightly, and `note` does not. */
export interface Check {
  status: "ok" | "note" | "FIX";
  text: string;
  /** To paste into a terminal. */
  commands?: string[];
}

/** A missing language matters only if an assignment uses it. */
export async function installationChecks(
  languages: readonly Language[],
  assignments: readonly Assignment[],
): Promise<{ checks: Check[]; runtimes: Runtime[] }> {
  const found = [nodeCheck()];
  const runtimes: Runtime[] = [];
  for (const language of languages) {
    const own = assignments.filter((each) => each.language === language.id);
    try {
      const { runtime, lacksForTests } = await language.findRuntime();
      runtimes.push(runtime);
      found.push(...runtimeChecks(language, runtime, own));
      if (own.some(({ resources }) => resources.tests.length > 0))
        found.push(...lacksForTests.map((text): Check => ({ status: "note", text })));
    } catch (error) {
      if (!(error instanceof MissingRuntime)) throw error;
      found.push(missingCheck(language, error, own));
    }
  }
  return { checks: found, runtimes };
}

function nodeCheck(): Check {
  const [installed, oldest] = [process.versions.node, manifest.engines.node.replace(">=", "")];
  return compareVersions(installed, oldest) >= 0
    ? { status: "ok", text: `Node.js ${installed}, at ${process.execPath}` }
    : {
        status: "FIX",
        text: `Node.js ${installed} is too old. Install ${oldest} or newer, from nodejs.org.`,
      };
}

function missingCheck({ title }: Language, { message }: Error, assignments: readonly Assignment[]): Check {
  if (assignments.length === 0) return { status: "note", text: `${message} No assignment needs it.` };
  const needs = assignments.map(({ id, languageVersion }) =>
    languageVersion ? `${id} (${title} ${languageVersion})` : id,
  );
  return { status: "FIX", text: `${message} It is needed for ${listed(needs)}.` };
}

function runtimeChecks(language: Language, runtime: Runtime, assignments: readonly Assignment[]): Check[] {
  const { title, versions } = language;
  const installed = versions.of(runtime);
  const byVersion = groupBy(assignments, ({ languageVersion }) => languageVersion);
  return [
    { status: "ok", text: `${title} ${installed}, at ${runtime.executable}` },
    ...[...byVersion].map(([stated, group]): Check => {
      const ids = listed(group.map(({ id }) => id));
      const mismatch = mismatchOf(language, stated, installed);
      if (mismatch)
        return { status: mismatch.isOlder ? "FIX" : "note", text: `${ids}: ${mismatchText(mismatch)}` };
      const source = stated ? "as stated" : "since no version is stated";
      return { status: "ok", text: `${ids}: marked as ${title} ${stated ?? installed}, ${source}.` };
    }),
  ];
}

/** The rows of the table in docs/containment.md, for this machine. */
export async function protectionChecks(runtimes: readonly Runtime[]): Promise<Check[]> {
  const always = "Programs get none of your environment variables, and have limits on time and output.";
  const obstacle = await sandboxObstacle(runtimes);
  if (!obstacle) {
    const text =
      "The sandbox works. Programs cannot reach your files, the cases, other students' work or the network.";
    const limits = "Memory, the number of processes and the size of files are limited.";
    return [text, always, limits].map((each) => ({ status: "ok", text: each }));
  }
  const { cause, remedy, commands } = obstacle;
  const limits =
    process.platform === "linux"
      ? "Memory is limited, and the number of processes roughly. The size of files is not."
      : "The number of processes and the size of files are not limited, and memory not in every language.";
  return [
    { status: "ok", text: always },
    { status: "note", text: limits },
    {
      status: "note",
      text: `Programs can reach your files and the network, because there is no sandbox: ${cause} ${remedy}`,
      commands,
    },
  ];
}
