// A record of each export: what the LMS was given, so that later changes can be listed.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { safeName } from "../support/safe-name.js";
import { readJson, writeReport } from "./output-file.js";

export interface ExportedMark {
  student: string;
  name: string;
  /** Who this is in the LMS. */
  rosterId: string;
  points: number;
  /** What the mark was made of, by name. A non-submitter's zero has none. */
  parts: Record<string, string | number>;
}

export interface ExportRecord {
  version: 1;
  at: string;
  assignment: string;
  lms: string;
  column: string;
  marks: ExportedMark[];
}

export interface Folders {
  out: string;
  marking: string;
}

/** A copy goes with the decisions, if there are any, so that it is shared and outlives the reports. */
export function writeExportRecord({ out, marking }: Folders, record: ExportRecord): void {
  const name = `${safeName(record.assignment)}/${record.at.replaceAll(":", "")}.json`;
  const text = `${JSON.stringify(record, undefined, 2)}\n`;
  writeReport(join(out, ".exports"), name, text);
  if (existsSync(marking)) writeReport(join(marking, "exports"), name, text);
}

/** Oldest first. */
export function readExportRecords({ out, marking }: Folders, assignment: string): ExportRecord[] {
  const files = [join(out, ".exports"), join(marking, "exports")]
    .map((folder) => join(folder, safeName(assignment)))
    .flatMap((folder) => (existsSync(folder) ? namesIn(folder).map((name) => join(folder, name)) : []));
  const records = files
    .filter((file) => file.endsWith(".json"))
    .map((file) => {
      const record = readJson<ExportRecord>(file);
      if (record?.version === 1 && Array.isArray(record.marks)) return record;
      const message =
        "This record of an export is damaged, or a newer gridmark wrote it. Restore it, upgrade, or remove it.";
      throw new InputError({ file, message });
    });
  return [...new Map(records.map((record) => [record.at, record])).values()].sort((a, b) =>
    a.at < b.at ? -1 : 1,
  );
}
