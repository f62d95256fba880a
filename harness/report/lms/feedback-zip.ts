import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { InputError } from "../../support/errors.js";
import { feedbackPaths } from "../paths.js";
import type { ResultJson } from "../results-json.js";

/** Each student's page, under the name by which the LMS finds its owner. Every result has a feedback prefix. */
export async function feedbackZip(results: readonly ResultJson[], out: string): Promise<Uint8Array> {
  // Older unzippers, as on LMS servers, are safest with sizes in the header and no 64-bit fields.
  const zip = new ZipWriter(new Uint8ArrayWriter(), {
    useWebWorkers: false,
    dataDescriptor: false,
    zip64: false,
  });
  for (const result of results) {
    const page = readPage(join(out, feedbackPaths(result).html));
    const prefix = result.lms!.feedbackPrefix!.replaceAll("\\", "_");
    await zip.add(`${prefix}feedback.html`, new Uint8ArrayReader(page));
  }
  return zip.close();
}

function readPage(file: string): Uint8Array {
  try {
    return new Uint8Array(readFileSync(file));
  } catch {
    throw new InputError({ file, message: "This feedback cannot be read. Run `grade` again to restore it." });
  }
}
