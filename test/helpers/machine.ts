import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import type { TestContext } from "vitest";
import { findOnPath } from "../../harness/sandbox/runtime.js";
import { folderWith } from "./files.js";

/** For `expect.poll`: only a bound on waiting, generous enough for a loaded machine. */
export const PATIENTLY = { timeout: 60_000, interval: 50 };

/** Asks bubblewrap itself, so that a grader which fails to use it cannot get its tests skipped. */
export async function bubblewrapWorks(uid?: number) {
  const args = ["--unshare-pid", "--unshare-net", "--ro-bind", "/", "/", "--proc", "/proc", "true"];
  return !(await execa("bwrap", args, { uid, gid: uid, cwd: "/", reject: false })).failed;
}

export function needBubblewrap(works: boolean, { skip }: Pick<TestContext, "skip">) {
  if (works) return;
  if (process.env.CI === "true") throw new Error("bubblewrap must work in CI, or containment goes untested.");
  skip("bubblewrap does not work here");
}

/** The environment of a machine that has only these tools. */
export async function withOnly(...tools: ("python3" | "javac" | "bwrap")[]) {
  const folder = folderWith();
  for (const tool of tools) {
    // A version manager's shim would need the rest of PATH.
    const file =
      tool === "python3"
        ? (await execa(tool, ["-c", "import sys; print(sys.executable)"])).stdout
        : findOnPath(tool);
    if (file) symlinkSync(file, join(folder, tool));
  }
  return { PATH: folder, GRIDMARK_PYTHON: "", ...(tools.includes("javac") ? {} : { JAVA_HOME: "" }) };
}
