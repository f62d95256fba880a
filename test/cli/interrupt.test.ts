import { existsSync, mkdirSync, readdirSync, readFileSync, watch } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { grade } from "../helpers/cli.js";
import { resultsIn } from "../helpers/course.js";
import { folderWith, writeFiles } from "../helpers/files.js";
import { bubblewrapWorks, landlockWorks, need, PATIENTLY, withOnly } from "../helpers/machine.js";
import { probeCases, probeWork } from "../helpers/probes.js";
import { descendantsOf, end, stillRunning } from "../helpers/processes.js";
import { treeOf } from "../helpers/trees.js";

// Each starts a child, which shows that it is under way, and then spins for longer than the test waits.
const SLOW_PYTHON = `import subprocess, time
child = subprocess.Popen(["sleep", "200"])
end = time.time() + 200
while time.time() < end: pass`;
const SLOW_JAVA = `public class Main { public static void main(String[] args) throws Exception {
  new ProcessBuilder("sleep", "201").start();
  for (long end = System.currentTimeMillis() + 200_000; System.currentTimeMillis() < end; ) { }
} }`;

const reportsIn = (cwd: string) =>
  Object.entries(treeOf(join(cwd, "reports"))).filter(([path]) => !/^\.|\.partial$/.test(path));

describe.runIf(process.platform === "linux")("an interrupted run", () => {
  test.for([
    ["SIGINT", "bubblewrap"],
    ["SIGKILL", "bubblewrap"],
    ["SIGKILL", "Landlock"],
    ["SIGINT", "off"],
    ["SIGKILL", "off"],
  ] as const)(
    "%s with the sandbox %s leaves no process, and the next run resumes",
    async ([signal, sandbox], context) => {
      if (sandbox !== "off")
        need(context, sandbox, await (sandbox === "Landlock" ? landlockWorks() : bubblewrapWorks()));
      const tools = sandbox === "Landlock" ? await withOnly("python3", "javac") : {};
      const cwd = folderWith({
        ...probeCases({ one: "env HOME" }, 200),
        ...probeWork("quick"),
        ...probeWork("slow", SLOW_PYTHON, SLOW_JAVA),
      });
      const args = ["class", "--sandbox", sandbox === "off" ? "off" : "auto", "--jobs", "4"];
      // A killed run cannot remove its scratch folders, so they go where the test clears up.
      const running = grade(args, { cwd, env: { ...tools, TMPDIR: folderWith() } });
      onTestFinished(() => void running.kill("SIGKILL"));
      const cache = join(cwd, "reports/.cache/runs");
      const cached = () =>
        existsSync(cache) ? readdirSync(cache).filter((name) => !name.includes(".")) : [];
      const sleepers = () =>
        descendantsOf(running.pid!).filter(({ command }) => /^sleep 20[01]$/.test(command));
      // Each quick student has a file of runs, and one of the judgement.
      await expect.poll(() => cached().length >= 4 && sleepers().length === 2, PATIENTLY).toBe(true);

      const started = descendantsOf(running.pid!);
      onTestFinished(() => end(started));
      running.kill(signal);
      expect((await running).failed).toBe(true);
      await expect.poll(() => stillRunning(started), { timeout: 15_000 }).toEqual([]);
      expect(reportsIn(cwd)).toEqual([]);

      writeFiles(cwd, probeWork("slow"));
      expect((await grade(args, { cwd, env: { ...tools, GRIDMARK_STATS: "stats.json" } })).exitCode).toBe(0);
      expect(JSON.parse(readFileSync(join(cwd, "stats.json"), "utf8")).bySubmission).toEqual({
        "python/quick": 0,
        "java/quick": 0,
        // The probe's answer is not the model's, and a failed case is run twice more.
        "python/slow": 3,
        "java/slow": 3,
      });
      expect(resultsIn(join(cwd, "reports")).results).toHaveLength(4);
    },
  );

  test.each(["SIGINT", "SIGKILL"] as const)("%s among the reports leaves each one whole", async (signal) => {
    const students = Array.from({ length: 20 }, (_, n) => [`class/python/s${n}/main.py`, `print(${n})`]);
    const cwd = folderWith({ ...probeCases({ one: "env HOME" }), ...Object.fromEntries(students) });
    const feedback = join(cwd, "reports/feedback/python");
    mkdirSync(feedback, { recursive: true });
    const running = grade(["class"], { cwd });
    const watcher = watch(feedback, (_, name) => name?.endsWith(".html") && running.kill(signal));
    await running.finally(() => watcher.close());
    const left = reportsIn(cwd);
    expect(left.length).toBeGreaterThan(0);

    expect((await grade(["class"], { cwd, env: { GRIDMARK_STATS: "stats.json" } })).exitCode).toBe(0);
    expect(JSON.parse(readFileSync(join(cwd, "stats.json"), "utf8")).runs).toBe(0);
    expect(Object.fromEntries(reportsIn(cwd))).toMatchObject(Object.fromEntries(left));
    expect(Object.keys(treeOf(join(cwd, "reports"))).filter((path) => path.endsWith(".partial"))).toEqual([]);
  });
});
