// Bubblewrap says only which system call failed. The kernel's settings tell why.
import { readFileSync } from "node:fs";

export interface Obstacle {
  /** A sentence that starts with a small letter. */
  cause: string;
  remedy: string;
  /** What carries out the remedy, to paste into a terminal. */
  commands?: string[];
}

/** The text of a file of this machine, or nothing if it is not there. */
export type ReadFile = (path: string) => string | undefined;

const readSystemFile: ReadFile = (path) => {
  try {
    return readFileSync(path, "utf8").trim();
  } catch {
    return undefined;
  }
};

const REFUSED = /permission|not permitted|not allow|namespace/i;
/** Of the order that kernels allow by default. */
const USUAL_NAMESPACES = 10_000;
const PROFILE = "/etc/apparmor.d/gridmark-bwrap";

/** `complaint` is the first line that `bwrap`, the program's real path, printed when it failed. */
export function whyBlocked(complaint: string, bwrap: string, read = readSystemFile): Obstacle {
  const said = `(${complaint})`;
  if (/unknown option/i.test(complaint))
    return { cause: `this bubblewrap is too old ${said}.`, remedy: "Install a newer one." };
  if (read("/proc/sys/kernel/osrelease")?.endsWith("-Microsoft")) {
    return {
      cause: `WSL 1 lacks the namespaces that bubblewrap needs ${said}.`,
      remedy: "Change to WSL 2, with `wsl --set-version NAME 2` in PowerShell.",
    };
  }
  if (complaint.startsWith("bwrap: execvp") || !REFUSED.test(complaint)) {
    return {
      cause: `bubblewrap does not work here ${said}.`,
      remedy: "Check that it is installed whole, and that every user may read the language's folder.",
    };
  }
  if (/ENOSPC|No space left/.test(complaint))
    return turnedOff("user.max_user_namespaces", USUAL_NAMESPACES, said);
  // A container sees its host's settings, but cannot change them.
  if (["/.dockerenv", "/run/.containerenv"].some((path) => read(path) !== undefined)) {
    return {
      cause: `this container does not let bubblewrap make a sandbox ${said}.`,
      remedy:
        "Mark outside the container, or start it with `--security-opt seccomp=unconfined --security-opt apparmor=unconfined " +
        "--security-opt systempaths=unconfined`, which weakens the container's own protection.",
    };
  }
  if (read("/proc/sys/kernel/unprivileged_userns_clone") === "0")
    return turnedOff("kernel.unprivileged_userns_clone", 1, said);
  if (read("/proc/sys/kernel/apparmor_restrict_unprivileged_userns") === "1") {
    const profile = `abi <abi/4.0>, profile gridmark-bwrap "${bwrap}" flags=(unconfined) { userns, }`;
    return {
      cause: `AppArmor keeps bubblewrap from using user namespaces, as Ubuntu 24.04 does by default ${said}.`,
      remedy: "An administrator can add an AppArmor profile that lets bubblewrap use them, for every user.",
      commands: [
        `echo '${profile.replaceAll("'", `'\\''`)}' | sudo tee ${PROFILE}`,
        `sudo apparmor_parser --replace ${PROFILE}`,
      ],
    };
  }
  if (read("/sys/fs/selinux/enforce") === "1") {
    return {
      cause: `bubblewrap was refused, perhaps by SELinux ${said}.`,
      remedy: "An administrator can see which rule refused it.",
      commands: ["sudo ausearch -m avc -c bwrap"],
    };
  }
  return {
    cause: `the system does not let bubblewrap make a sandbox ${said}.`,
    remedy:
      "If this runs inside another sandbox, run it outside. Otherwise ask an administrator to allow user namespaces.",
  };
}

function turnedOff(setting: string, value: number, said: string): Obstacle {
  return {
    cause: `bubblewrap needs user namespaces, and the setting ${setting} leaves it none ${said}.`,
    remedy: "An administrator can change that.",
    commands: [`echo ${setting}=${value} | sudo tee /etc/sysctl.d/99-gridmark.conf`, "sudo sysctl --system"],
  };
}
