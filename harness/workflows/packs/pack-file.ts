import { readFileSync } from "node:fs";
import type { Suite } from "../../core/assignment.js";
import { PACK_MARKER } from "../../intake/tree.js";
import { InputError } from "../../support/errors.js";
import { packagePath } from "../../support/package.js";

/** Assignments as a pack holds them: cases expanded, expectations recorded, and paths relative to the pack. */
export interface PackFile {
  suites: Suite[];
}

export function readPack(): Suite[] {
  const file = packagePath(PACK_MARKER);
  try {
    const { suites } = JSON.parse(readFileSync(file, "utf8")) as PackFile;
    return suites.map((suite) => ({
      ...suite,
      folder: packagePath(suite.folder),
      judge: suite.judge.includes("/") ? packagePath(suite.judge) : suite.judge,
    }));
  } catch {
    throw new InputError({ file, message: "This file is missing or damaged. Unzip the whole pack again." });
  }
}
