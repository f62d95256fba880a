import { delimiter } from "node:path";
import { execa } from "execa";
import { candidatesOnPath, MissingRuntime, type Runtime, unquoted } from "../../sandbox/runtime.js";

export interface Python extends Runtime {
  /** Where third-party packages are. */
  packages: string[];
  /** The folder of `pip install --user`, if any of those is in it. */
  userBase?: string;
  /** What starts it with those packages: for a virtual environment, not the real `executable`. */
  command: string;
  /** Set if it belongs to the system, whose pip refuses to install anything. */
  isManaged: boolean;
}

// Version managers put a slow shim on PATH, so the real interpreter is asked for once. It starts without
// `site`, as hosts do, which leaves a virtual environment to be recognised by its pyvenv.cfg.
// The user's own packages come before the system's, and count only where `site` would count them.
const DESCRIBE = `
import os, site, sys
assert sys.version_info >= (3, 8)
real, above = os.path.realpath(sys.executable), os.path.dirname(os.path.dirname(sys.executable))
settings = os.path.join(above, "pyvenv.cfg")
is_virtual = os.path.isfile(settings)
is_closed = is_virtual and b"include-system-site-packages=false" in open(settings, "rb").read().lower().replace(b" ", b"")
has_own = not is_closed and not os.environ.get("PYTHONNOUSERSITE") and os.path.isdir(site.getusersitepackages())
own = [site.getusersitepackages()] if has_own else []
def packages_under(prefix):
    # Debian's Python looks in other folders when these show that it is in a virtual environment.
    sys.prefix = sys.exec_prefix = prefix
    return site.getsitepackages([prefix])
folders = (packages_under(above) if is_virtual else []) + own + packages_under(sys.base_prefix)
packages = dict.fromkeys(os.path.realpath(p) for p in folders if os.path.isdir(p))
roots = {sys.base_prefix, sys.base_exec_prefix, os.path.dirname(os.path.dirname(real))}
libraries = [os.path.join(root, lib) for root in sorted(roots) for lib in ("lib", "lib64")]
libraries += [os.path.join(os.path.dirname(os.path.dirname(real)), "pyvenv.cfg")]
libraries += ["/etc/matplotlibrc", "/etc/python%d.%d" % sys.version_info[:2]]
# On macOS the interpreter itself lies beside those folders.
libraries += [sys.base_prefix] if getattr(sys, "_framework", "") else []
user_base = os.path.realpath(site.getuserbase()) if own else ""
is_managed = not is_virtual and os.path.isfile(os.path.join(os.path.dirname(os.__file__), "EXTERNALLY-MANAGED"))
print()
print(sys.version.replace("\\n", " "), real, user_base, sys.executable, "managed" * is_managed, os.pathsep.join(packages), os.pathsep.join(libraries), sep="\\0")
`;

/** A command may end without using its search, and the next may be told of another Python. */
let underWay: { variables: string; found: Promise<Python> } | undefined;

const readVariables = (): string => `${process.env.GRIDMARK_PYTHON} ${process.env.PATH}`;

/** Starts the search ahead of need, for a command that has other things to load meanwhile. */
export function startFindingPython(): void {
  underWay = { variables: readVariables(), found: search() };
  underWay.found.catch(() => undefined);
}

export function findPython(): Promise<Python> {
  const found = underWay?.variables === readVariables() ? underWay.found : search();
  underWay = undefined;
  return found;
}

async function search(): Promise<Python> {
  const chosen = unquoted(process.env.GRIDMARK_PYTHON ?? "");
  for (const [name = "", ...args] of chosen ? [[chosen]] : usualCommands()) {
    // The first may be too old, or the stand-in with which Windows only offers to install Python.
    for (const file of [...candidatesOnPath(name), ...(chosen ? [chosen] : [])]) {
      const python = await describe(file, args);
      if (python) return python;
    }
  }
  throw new MissingRuntime(
    chosen
      ? `GRIDMARK_PYTHON is set to ${chosen}, which is not Python 3.8 or newer. Correct it or unset it.`
      : "Python 3.8 or newer was not found. Install it from python.org, or with `sudo apt install python3`.",
  );
}

function usualCommands(): string[][] {
  if (process.platform !== "win32") return [["python3"], ["python"]];
  // An active environment has only `python`, and the launcher would pass it over.
  const isActive = process.env.VIRTUAL_ENV || process.env.CONDA_PREFIX;
  return isActive ? [["python"], ["py", "-3"], ["python3"]] : [["py", "-3"], ["python3"], ["python"]];
}

async function describe(file: string, args: readonly string[]): Promise<Python | undefined> {
  const options = { reject: false, input: DESCRIBE, timeout: 60_000 };
  const { failed, stdout } = await execa(file, [...args, "-I", "-S", "-X", "utf8", "-"], options);
  if (failed) return undefined;
  // A launcher may print lines of its own first.
  const [version, executable, userBase, command = "", managed, ...lists] = stdout
    .slice(stdout.lastIndexOf("\n") + 1)
    .split("\0");
  if (!version || !executable) return undefined;
  const [packages = [], libraries = []] = lists.map((list) => list.split(delimiter).filter(Boolean));
  const folders = [executable, ...libraries, ...packages];
  const trialArguments = ["-I", "-S", "-c", ""];
  return {
    version,
    executable,
    packages,
    folders,
    trialArguments,
    command,
    isManaged: managed !== "",
    ...(userBase && { userBase }),
  };
}
