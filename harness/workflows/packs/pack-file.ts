import { readFileSync } from "node:fs";
import type { Assignment } from "../../core/assignment.js";
import { PACK_MARKER } from "../../intake/tree.js";
import { InputError } from "../../support/errors.js";
import { packagePath } from "../../support/package.js";

/** Assignments as a pack holds them: cases expanded, expectations recorded, and paths relative to the pack. */
export interface PackFile {
  assignments: Assignment[];
}

export function readPack(): Assignment[] {
  const file = packagePath(PACK_MARKER);
  try {
    const { assignments } = JSON.parse(readFileSync(file, "utf8")) as PackFile;
    return assignments.map((assignment) => ({
      ...assignment,
      folder: packagePath(assignment.folder),
      judge: assignment.judge.includes("/") ? packagePath(assignment.judge) : assignment.judge,
      driver: assignment.driver && packagePath(assignment.driver),
    }));
  } catch {
    throw new InputError({ file, message: "This file is missing or damaged. Unzip the whole pack again." });
  }
}
