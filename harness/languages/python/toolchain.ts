import { execa } from "execa";
import { openLauncher, type SandboxSettings } from "../../sandbox/sandbox.js";
import { hostSources, stage } from "../../sandbox/staging.js";
import type { Toolchain } from "../../sandbox/toolchain.js";
import { once } from "../../support/once.js";
import { packagePath } from "../../support/package.js";
import { CompiledTests } from "./compiled-tests.js";
import { HOST_FOLDER } from "./file-names.js";
import { findPython, type Python } from "./find-python.js";
import { listFonts, matplotlibVersions, START_UP_FILES } from "./headless.js";
import { librariesUsed, surveyPackages } from "./packages.js";
import { buildPython } from "./python-build.js";
import { Starter } from "./starter.js";
import { pythonVersions } from "./versions.js";

export async function openPython(sandbox: SandboxSettings, fresh: boolean): Promise<Toolchain> {
  const python = await findPython();
  const starters: Starter[] = [];
  const starterFor = memoized(async (driver: string | undefined, plots: boolean) => {
    const launcher = await openLauncher(python, await stageHost(python, driver, plots), sandbox);
    const starter = new Starter(launcher, fresh);
    starters.push(starter);
    return starter;
  });
  const compiledTests = new CompiledTests();
  const survey = memoized((packages: readonly string[]) => surveyPackages(python, packages));
  return {
    version: `${python.version} ${python.packages.join(" ")}`,
    languageVersion: pythonVersions.of(python),
    async build(order) {
      const libraries = librariesUsed(order, (await survey(order.packages ?? [])).modules);
      const starter = await starterFor(order.driver, libraries.includes("matplotlib.pyplot"));
      return buildPython(order, { python, starter, compiledTests, libraries, fresh });
    },
    async close() {
      await Promise.all(starters.map((starter) => starter.close()));
    },
  };
}

function memoized<Args extends unknown[], Value>(
  make: (...args: Args) => Promise<Value>,
): (...args: Args) => Promise<Value> {
  const known = new Map<string, () => Promise<Value>>();
  return (...args) => {
    const key = JSON.stringify(args);
    if (!known.has(key))
      known.set(
        key,
        once(() => make(...args)),
      );
    return known.get(key)!();
  };
}

function stageHost(python: Python, driver: string | undefined, plots: boolean): Promise<string> {
  const files = { ...hostSources(packagePath(HOST_FOLDER), "gridmark_host", ".py"), ...START_UP_FILES };
  if (driver) Object.assign(files, hostSources(driver, "gridmark_driver", ".py"));
  return stage(
    plots ? `${python.version} ${matplotlibVersions(python)}` : python.version,
    files,
    async (folder) => {
      const args = ["-I", "-S", "-m", "compileall", "-q", "--invalidation-mode", "unchecked-hash", folder];
      await execa(python.executable, args);
      if (plots) await listFonts(python, folder);
    },
  );
}
