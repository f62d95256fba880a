// What submissions and runners share, to start it only once, must change no mark and no confinement.
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { WarmTools } from "../../harness/runner/warm-tools.js";
import type { SandboxSettings } from "../../harness/sandbox/sandbox.js";
import { grade } from "../helpers/cli.js";
import { resultsIn } from "../helpers/course.js";
import { folderWith } from "../helpers/files.js";
import { need, someSandboxWorks } from "../helpers/machine.js";

async function marksIn(files: Record<string, string>, jobs: number) {
  const cwd = folderWith(files);
  const { exitCode, stderr } = await grade(["class", "--jobs", String(jobs)], { cwd });
  expect(exitCode, stderr).toBe(0);
  const { results } = resultsIn(join(cwd, "reports"));
  return Object.fromEntries(results.map(({ student, score, pending }) => [student, [score, pending]]));
}

test("a submission that makes a bundled judge loop costs the others in its thread nothing", async () => {
  const echo = "print(input())\n";
  const files = {
    "cases/lab/assignment.yaml": "limits: { judgeSeconds: 1 }\noptions: { ignoreLines: ['^(a+)+$'] }",
    "cases/lab/cases.yaml": "[{ name: one, input: [x] }, { name: two, input: [y] }]",
    "cases/lab/model/lab.py": echo,
    "class/first/lab.py": `${echo}# 1`,
    "class/loops/lab.py": `line = input()\nprint(line if line == "x" else "a" * 60 + "!")`,
    "class/other/lab.py": `${echo}# 2`,
    "class/third/lab.py": `${echo}# 3`,
  };
  expect(await marksIn(files, 3)).toEqual({ first: [10, 0], loops: [5, 5], other: [10, 0], third: [10, 0] });
});

test("a judge that is still loading for a hand-in with no program does not mark the next assignment", async () => {
  const files = {
    "cases/power/cases.yaml": "[{ name: one, eval: 'power(2)' }]",
    "cases/power/model/power.py": "def power(n):\n    return n * n\n",
    "cases/shout/assignment.yaml": "options: { ignoreCase: true }",
    "cases/shout/cases.yaml": "[{ name: one, input: [a] }]",
    "cases/shout/model/shout.py": "print('you said', input())\n",
    "class/power/abe/notes.txt": "To do.",
    "class/power/ada/notes.txt": "Still to do.",
    "class/shout/bo/shout.py": "print('YOU SAID', input())\n",
  };
  expect(await marksIn(files, 1)).toMatchObject({ bo: [10, 0] });
});

test("a runner takes over warm processes only if they are confined as its own would be", async (context) => {
  need(context, "a sandbox", await someSandboxWorks());
  const tools = new WarmTools();
  onTestFinished(() => tools.close());
  const texts = [{ path: "lab.py", text: "" }];
  const use = async (settings: Partial<SandboxSettings>, fresh = false) => {
    const toolchains = await tools.toolchainsFor({ mode: "auto", hidden: [], warn() {}, ...settings }, fresh);
    const build = await (
      await toolchains.get("python")
    ).build({
      main: "lab.py",
      texts,
      files: [{ path: "lab.py", content: "" }],
      limits: { cpuSeconds: 1, memoryMb: 64, outputKb: 1 },
      supplied: [],
      tests: [],
      libraries: [],
      upcoming: [],
    });
    await build?.host?.release?.()?.kill();
    return toolchains;
  };
  const unconfined = await use({ mode: "off" });
  const confined = await use({});
  expect(confined).not.toBe(unconfined);
  expect(await use({ hidden: [folderWith()] })).toBe(confined);
  const withLessShown = await use({ hidden: ["/usr/share/misc", "/usr/share/doc", "/usr/share/man"] });
  expect(withLessShown).not.toBe(confined);
  expect(await use({ hidden: ["/usr/share/misc", "/usr/share/doc", "/usr/share/man"] }, true)).not.toBe(
    withLessShown,
  );
});
