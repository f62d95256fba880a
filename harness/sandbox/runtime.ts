import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

/** An installed interpreter or JDK. */
export interface Runtime {
  executable: string;
  version: string;
  /** What it reads outside the system's own folders. */
  folders: string[];
}

/** The machine lacks a language. The message says what to install. */
export class MissingRuntime extends Error {
  override readonly name = "MissingRuntime";
}

/** Relative entries of PATH are passed over: the current folder may be a student's. */
export function findOnPath(name: string, path = process.env.PATH ?? ""): string | undefined {
  const names = process.platform === "win32" ? [`${name}.exe`, `${name}.bat`] : [name];
  const folders = path.split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.flatMap((folder) => names.map((each) => join(folder, each))).find(isExecutable);
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
