import { readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../support/errors.js";
import { type ZipEntry, zipOf } from "../../support/zip.js";
import { feedbackPaths } from "../paths.js";
import type { ResultSummary } from "../read-results.js";

/** Each student's page, under the name by which the LMS finds its owner. */
export function feedbackZip(results: readonly ResultSummary[], out: string): Promise<Uint8Array> {
  return zipOf(feedbackEntries(results, out));
}

/** One page at a time, so that a large class is never in memory twice. */
function* feedbackEntries(results: readonly ResultSummary[], out: string): Generator<ZipEntry> {
  for (const result of results) {
    const prefix = result.lms?.feedbackPrefix?.replaceAll("\\", "_");
    if (prefix !== undefined)
      yield [`${prefix}feedback.html`, readPage(join(out, feedbackPaths(result).html))];
  }
}

function readPage(file: string): Uint8Array {
  try {
    return new Uint8Array(readFileSync(file));
  } catch {
    throw new InputError({ file, message: "This feedback cannot be read. Run `grade` again to restore it." });
  }
}
