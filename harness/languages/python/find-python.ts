import { execa } from "execa";
import { findOnPath, MissingRuntime, type Runtime } from "../../sandbox/runtime.js";

export interface Python extends Runtime {
  /** Where third-party packages are. */
  packages: string[];
}

// Version managers put a slow shim on PATH, so the real interpreter is asked for once. It starts without
// `site`, as hosts do, which leaves a virtual environment to be recognised by its pyvenv.cfg.
const DESCRIBE = `
import os, site, sys
assert sys.version_info >= (3, 8)
real, above = os.path.realpath(sys.executable), os.path.dirname(os.path.dirname(sys.executable))
prefixes = ([above] if os.path.isfile(os.path.join(above, "pyvenv.cfg")) else []) + [sys.base_prefix]
packages = [os.path.realpath(p) for p in site.getsitepackages(prefixes) if os.path.isdir(p)]
roots = {sys.base_prefix, sys.base_exec_prefix, os.path.dirname(os.path.dirname(real))}
libraries = [os.path.join(root, lib) for root in sorted(roots) for lib in ("lib", "lib64")]
print(sys.version.replace("\\n", " "), real, os.pathsep.join(packages), *libraries, sep="\\n")
`;

let underWay: Promise<Python> | undefined;

/** Starts the search ahead of need, for a command that has other things to load meanwhile. */
export function startFindingPython(): void {
  underWay = search();
  underWay.catch(() => undefined);
}

export function findPython(): Promise<Python> {
  const found = underWay ?? search();
  underWay = undefined;
  return found;
}

async function search(): Promise<Python> {
  const chosen = process.env.GRIDMARK_PYTHON;
  const launcher = process.platform === "win32" ? [["py", "-3"]] : [];
  const commands = chosen ? [[chosen]] : [...launcher, ["python3"], ["python"]];
  for (const [name = "", ...args] of commands) {
    const file = findOnPath(name) ?? chosen;
    if (!file) continue;
    const options = { reject: false, input: DESCRIBE, timeout: 60_000 };
    const { failed, stdout } = await execa(file, [...args, "-I", "-S", "-X", "utf8", "-"], options);
    const [version, executable, packageList = "", ...libraries] = failed ? [] : stdout.split(/\r?\n/);
    const packages = packageList.split(process.platform === "win32" ? ";" : ":").filter(Boolean);
    if (version && executable)
      return { version, executable, packages, folders: [executable, ...libraries, ...packages] };
  }
  throw new MissingRuntime(
    chosen
      ? `GRIDMARK_PYTHON is set to ${chosen}, which is not Python 3.8 or newer. Correct it or unset it.`
      : "Python 3.8 or newer was not found. Install it from python.org, or with `sudo apt install python3`.",
  );
}
