import { sep } from "node:path";
import { InputError } from "../../harness/support/errors.js";
import { loadAssignments } from "../../harness/workflows/load-assignments.js";
import { folderWith } from "../helpers/files.js";

export type Files = Record<string, string | Uint8Array>;

export const ONE_CASE = "cases:\n  - name: one\n    words: [apple]\n";

/** A complete assignment of the transcript judge. */
export const LAB: Files = {
  "lab/model/echo.py": "print(input())\n",
  "lab/cases.yaml": "cases:\n  - name: one\n    input: [a]\n",
};

export async function assignmentFrom(files: Files) {
  return (await loadAssignments(folderWith(files)))[0]!;
}

/** The lines of the error that loading gives, with paths from the cases folder. */
export async function mistakesIn(files: Files, only?: string) {
  const folder = folderWith(files);
  const error = await loadAssignments(folder, only).then(
    () => new Error("the files loaded"),
    (thrown: unknown) => thrown,
  );
  if (!(error instanceof InputError)) throw error;
  return error.message
    .replaceAll(folder + sep, "")
    .replaceAll(sep, "/")
    .split("\n");
}
