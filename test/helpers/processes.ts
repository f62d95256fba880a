import { readdirSync, readFileSync } from "node:fs";

export interface Process {
  pid: number;
  parent: number;
  /** With the id, this tells a process from a later one that reuses the id. */
  started: string;
  command: string;
}

function read(pid: number): Process[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const command = readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ").trim();
    return fields[0] === "Z" ? [] : [{ pid, parent: Number(fields[1]), started: fields[19]!, command }];
  } catch {
    return [];
  }
}

export function descendantsOf(pid: number) {
  const all = readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) ? read(Number(name)) : []));
  const below = (id: number): Process[] =>
    all.filter(({ parent }) => parent === id).flatMap((child) => [child, ...below(child.pid)]);
  return below(pid);
}

export function stillRunning(processes: Process[]) {
  return processes.filter(({ pid, started }) => read(pid)[0]?.started === started);
}

/** Clears up after a failed test. Give it only what descends from a process that the test started. */
export function end(processes: Process[]) {
  for (const { pid } of stillRunning(processes)) {
    try {
      process.kill(pid, "SIGKILL");
    } catch {
      // It ended with its parent.
    }
  }
}
