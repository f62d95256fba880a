import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, sep } from "node:path";
import type { SubmittedFile } from "../core/submission.js";

/** The files of a program that staff wrote: one file, or all under a folder. `path` is as a submission has it. */
export function pathsAt(root: string): { path: string; file: string }[] {
  if (!statSync(root).isDirectory()) return [{ path: basename(root), file: root }];
  return readdirSync(root, { recursive: true, encoding: "utf8" })
    .map((name) => ({ path: name.replaceAll(sep, "/"), file: join(root, name) }))
    .filter(({ file }) => statSync(file).isFile())
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}

export function filesAt(root: string): SubmittedFile[] {
  return pathsAt(root).map(({ path, file }) => ({
    path,
    size: statSync(file).size,
    read: () => Promise.resolve(readFileSync(file)),
  }));
}
