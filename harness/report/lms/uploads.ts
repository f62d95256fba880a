import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { safeName } from "../../support/safe-name.js";

/** Where in the output folder exports go by default. */
export const UPLOAD_FOLDER = "upload";

const UPLOAD_NAME = /^(.*)-(?:d2l|canvas|moodle|blackboard)-(?:changed-)?(?:grades\.csv|feedback\.zip)$/;

export function uploadNames(
  assignment: string,
  target: string,
  changed = false,
): { gradesName: string; zipName: string } {
  const stem = `${safeName(assignment)}-${target}${changed ? "-changed" : ""}`;
  return { gradesName: `${stem}-grades.csv`, zipName: `${stem}-feedback.zip` };
}

/** Removes an assignment's earlier exports, so that nobody uploads marks that have since changed. Says whether there were any. */
export function withdrawUploads(out: string, assignment: string): boolean {
  const folder = join(out, UPLOAD_FOLDER);
  if (!existsSync(folder) || !statSync(folder).isDirectory()) return false;
  const names = readdirSync(folder).filter((name) => UPLOAD_NAME.exec(name)?.[1] === safeName(assignment));
  for (const name of names) rmSync(join(folder, name));
  return names.length > 0;
}
