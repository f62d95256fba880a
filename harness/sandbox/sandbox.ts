import { chownSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { InputError } from "../support/errors.js";
import { flavours, INSIDE, limitCommands, mountArguments, type View } from "./bubblewrap.js";
import type { Launch } from "./host-process.js";
import { findOnPath, type Runtime } from "./runtime.js";

export type SandboxMode = "auto" | "require" | "off";

/** Starts hosts of one runtime, inside a sandbox if there is one. */
export interface Launcher {
  contained: boolean;
  /** The host's folder, as the host itself sees it. */
  hostFolder: string;
  launch(args: readonly string[], env?: Record<string, string>): Launch;
}

export interface SandboxSettings {
  mode: SandboxMode;
  /** Folders that student code must not see, wherever they are. */
  hidden: readonly string[];
  /** A user id for root to run hosts under when there is no sandbox. */
  user?: number;
  warn(message: string): void;
}

const BASE_ENV = { PATH: "/usr/bin:/bin", LANG: "C.UTF-8", TERM: "dumb" };

/** Whether a sandbox will be tried. Results from outside one are not reused inside. */
export function mayIsolate(mode: SandboxMode = "auto"): boolean {
  return mode !== "off" && findOnPath("bwrap") !== undefined;
}

/** Throws unless isolation works, for `--sandbox require`. */
export async function requireSandbox(): Promise<void> {
  const found = await findSandbox({ folders: [], hidden: [] }, ["/bin/sh", "-c", ":"]);
  if (typeof found === "string") throw refusal(found);
}

export async function openLauncher(
  runtime: Runtime,
  hostFolder: string,
  settings: SandboxSettings,
): Promise<Launcher> {
  if (settings.mode === "off")
    return plainLauncher(runtime, hostFolder, await usableUser(runtime, settings.user));
  const view = { folders: runtime.folders, hostFolder, hidden: settings.hidden };
  const found = await findSandbox(view, [
    "/bin/sh",
    "-c",
    'test -x "$0" && test -r "$0"',
    runtime.executable,
  ]);
  if (typeof found === "string") {
    if (settings.mode === "require") throw refusal(found);
    settings.warn(`Student code runs without a sandbox, so it can reach your files and network: ${found}`);
    return plainLauncher(runtime, hostFolder, await usableUser(runtime, settings.user));
  }
  const home = { HOME: INSIDE.scratch, TMPDIR: INSIDE.scratch };
  return {
    contained: true,
    hostFolder: INSIDE.host,
    launch: (args, env) => ({
      ...found([runtime.executable, ...args]),
      cwd: "/",
      env: { ...BASE_ENV, ...home, ...env },
      contained: true,
    }),
  };
}

type Wrap = (command: string[]) => Pick<Launch, "file" | "args">;

/** A way to wrap commands that was seen to work, or the reason why there is none. */
async function findSandbox(view: View, trial: string[]): Promise<Wrap | string> {
  if (process.platform !== "linux") return "isolation needs Linux and bubblewrap.";
  const file = findOnPath("bwrap");
  if (!file)
    return "bubblewrap is not installed. Install it, for instance with `sudo apt install bubblewrap`.";
  let complaint = "";
  for (const flavour of flavours()) {
    const mounts = mountArguments(flavour, view);
    const wrap: Wrap = (command) => ({ file, args: [...mounts, ...limitCommands(flavour), ...command] });
    const { failed, stderr } = await execa(file, wrap(trial).args, { reject: false, timeout: 60_000 });
    if (!failed) return wrap;
    complaint = stderr.split("\n")[0] || "the runtime cannot be read inside it";
  }
  return `bubblewrap does not work here (${complaint}). It needs user namespaces to be allowed.`;
}

function refusal(reason: string): InputError {
  return new InputError(
    `--sandbox require was given, but ${reason} To run without isolation, use --sandbox off.`,
  );
}

async function usableUser({ executable }: Runtime, uid: number | undefined): Promise<number | undefined> {
  if (uid === undefined || process.getuid?.() !== 0) return undefined;
  const { failed } = await execa(executable, ["--version"], { uid, gid: uid, cwd: "/", reject: false });
  return failed ? undefined : uid;
}

function plainLauncher({ executable }: Runtime, hostFolder: string, user: number | undefined): Launcher {
  const { SYSTEMROOT } = process.env;
  // Windows programs cannot start without these.
  const windows = SYSTEMROOT
    ? { SYSTEMROOT, PATH: `${dirname(executable)};${SYSTEMROOT}\\System32` }
    : undefined;
  return {
    contained: false,
    hostFolder,
    launch(args, env) {
      const cwd = realpathSync(mkdtempSync(join(tmpdir(), "gridmark-")));
      if (user !== undefined) chownSync(cwd, user, user);
      return {
        file: executable,
        args: [...args],
        cwd,
        env: { ...BASE_ENV, ...windows, HOME: cwd, TMPDIR: cwd, TEMP: cwd, ...env },
        contained: false,
        user,
        cleanUp() {
          try {
            rmSync(cwd, { recursive: true, force: true, maxRetries: 3 });
          } catch {
            // A folder that a program made unreadable stays in the system's temporary space.
          }
        },
      };
    },
  };
}
