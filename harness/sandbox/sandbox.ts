// Chooses how programs are confined on this machine, and refuses to run students' code if they cannot be.
import { InputError } from "../support/errors.js";
import { unique } from "../support/lists.js";
import { once } from "../support/once.js";
import { bubblewrapMethods } from "./bubblewrap.js";
import { installConfine } from "./confine.js";
import { landlock, otherUser } from "./landlock.js";
import { type Launcher, launcherWith } from "./launcher.js";
import type { Method, View } from "./method.js";
import { findOnPath, type Runtime } from "./runtime.js";
import { seatbelt } from "./seatbelt.js";
import { selfTest, tryRuntime } from "./self-test.js";
import type { Obstacle } from "./why-blocked.js";

export type { Launcher };

export type SandboxMode = "auto" | "require" | "off";

export interface SandboxSettings {
  mode: SandboxMode;
  /** The programs are the user's own or the grader's samples, so `auto` runs them even where there is no sandbox. */
  isTrusted?: boolean;
  /** Folders that student code must not see, wherever they are. */
  hidden: readonly string[];
  /** For root on an autograder's machine. If no method works, it is enough that programs run as this user. */
  user?: number;
  warn(message: string): void;
  /** Gets a test for each launcher that is opened: whether it confines programs as a new one would with those hidden. */
  onOpened?(fits: (hidden: readonly string[]) => boolean): void;
}

/** The best method that works, if any does, and what stands in the way of each better one. */
export interface Choice {
  method?: Method;
  obstacles: Obstacle[];
}

interface Candidate {
  method: Method;
  /** How its self-test failed, if it did. */
  failure: () => Promise<string | undefined>;
}

const candidate = (method: Method): Candidate => ({ method, failure: once(() => selfTest(method)) });

/** The best first, with the reasons why others are not even tried. */
const findCandidates = once(async (): Promise<{ candidates: Candidate[]; obstacles: Obstacle[] }> => {
  if (process.platform === "darwin") return { candidates: [candidate(seatbelt())], obstacles: [] };
  const confine = process.platform === "linux" ? await installConfine() : undefined;
  if (confine === undefined) {
    const cause = "the sandbox needs macOS, or Linux on an x86-64 or arm64 processor.";
    return { candidates: [], obstacles: [{ cause, remedy: "" }] };
  }
  const bwrap = findOnPath("bwrap");
  const methods = [...(bwrap ? bubblewrapMethods(bwrap, confine) : []), landlock(confine)];
  const notInstalled = {
    cause: "bubblewrap is not installed.",
    remedy: "Install it, for instance with `sudo apt install bubblewrap`.",
  };
  return { candidates: methods.map(candidate), obstacles: bwrap ? [] : [notInstalled] };
});

/** A method works if it passes its self-test, and each of these runtimes starts under it. */
export async function chooseMethod(
  runtimes: readonly Runtime[],
  { hidden = [], user }: Partial<Pick<SandboxSettings, "hidden" | "user">> = {},
): Promise<Choice> {
  const found = await findCandidates();
  const confine = user !== undefined && process.getuid?.() === 0 ? await installConfine() : undefined;
  const lastResort = confine === undefined ? [] : [candidate(otherUser(confine, user!))];
  // By name, so that the flavours of one method give one reason.
  const failures = new Map<string, Obstacle>();
  const obstacles = (): Obstacle[] => [...found.obstacles, ...failures.values()];
  for (const { method, failure } of [...found.candidates, ...lastResort]) {
    let complaint = await failure();
    for (const runtime of runtimes)
      complaint ??= await tryRuntime(launcherWith(method, runtime, { ...runtime, hidden }), runtime);
    if (complaint === undefined) {
      failures.delete(method.name);
      return { method, obstacles: obstacles() };
    }
    failures.set(method.name, method.explain(complaint));
  }
  return { obstacles: obstacles() };
}

/** Throws before any program runs, if these programs need a sandbox and there is none. It gives the method's name. */
export async function checkSandbox(settings: SandboxSettings): Promise<string | undefined> {
  if (settings.mode === "off") {
    settings.warn(
      "The sandbox is off (--sandbox off), so programs can reach your files, the cases, each other's work and the network.",
    );
    return undefined;
  }
  const { method, obstacles } = await chooseMethod([], settings);
  if (!method && settings.user === undefined) refuseOrWarnUnconfined(obstacles, settings);
  return method?.name;
}

export async function openLauncher(
  runtime: Runtime,
  hostFolder: string,
  settings: SandboxSettings,
): Promise<Launcher> {
  const view: View = { folders: runtime.folders, hostFolder, hidden: settings.hidden };
  const { method, obstacles = [] } = settings.mode === "off" ? {} : await chooseMethod([runtime], settings);
  const rules = method && describeRules(method, view);
  settings.onOpened?.(
    (hidden) => method !== undefined && describeRules(method, { ...view, hidden }) === rules,
  );
  if (method || settings.mode === "off") return launcherWith(method, runtime, view);
  if (settings.user !== undefined && process.getuid?.() === 0) {
    const launcher = launcherWith(undefined, runtime, view, settings.user);
    if ((await tryRuntime(launcher, runtime)) === undefined) {
      settings.warn(`Programs run as another user, but can use the network: ${describeObstacles(obstacles)}`);
      return launcher;
    }
  }
  refuseOrWarnUnconfined(obstacles, settings);
  return launcherWith(undefined, runtime, view);
}

function describeRules(method: Method, view: View): string {
  return JSON.stringify(method.wrapper(view)([], { folder: "/", cwd: "/", temporary: "/" }));
}

function refuseOrWarnUnconfined(obstacles: readonly Obstacle[], settings: SandboxSettings): void {
  const why = describeObstacles(obstacles);
  if (settings.mode === "require")
    throw new InputError(`--sandbox require was given, but ${why} ${describeAlternatives()}`);
  // So that the grader's own tests, whose students are invented, pass on any machine.
  if (process.env.GRIDMARK_TEST_UNCONFINED === "1") return;
  if (!settings.isTrusted)
    throw new InputError(
      `Students' programs were not run, because there is no sandbox here: ${why} ${describeAlternatives()}`,
    );
  settings.warn(`These programs run without a sandbox, which a real class will need: ${why}`);
}

export function describeAlternatives(): string {
  const elsewhere =
    process.platform === "win32"
      ? "Mark in WSL 2, which `wsl --install` sets up"
      : "Remove that cause, or mark on another machine or in WSL 2";
  return `${elsewhere}. Or add --sandbox off, which lets the programs read and change your files and the marks, and use the network.`;
}

function describeObstacles(obstacles: readonly Obstacle[]): string {
  const sentences = obstacles.flatMap(({ cause, remedy, commands }) => [
    cause,
    remedy,
    commands ? "`grade doctor` prints the commands." : "",
  ]);
  return unique(sentences.filter(Boolean)).join(" ");
}
