// Stored runs and decisions to static reports. `grade` ends with this, and the marking page and exports repeat it.
import { rmSync } from "node:fs";
import type { ClassResults } from "../core/class-results.js";
import type { StoredRun } from "../core/judged-work.js";
import { DecisionBook } from "../scoring/decision-book.js";
import { markWork } from "../scoring/result.js";
import { markingOf, staffMarksOf } from "../scoring/staff-marks.js";
import type { DecisionFolder } from "../store/decisions/folder.js";
import { rememberDecisions } from "../store/decisions/link.js";
import { readExportRecords } from "../store/exports.js";
import { type RunRecord, writeRecord } from "../store/last-run.js";
import { readJson, writeReport } from "../store/output-file.js";
import { storedFiles } from "../store/stored-files.js";
import { readStoredRun, runPath } from "../store/stored-run.js";
import { digest } from "../support/digest.js";
import { changedMarks } from "./lms/changes.js";
import { withdrawUploads } from "./lms/uploads.js";
import { type Written, writeReports } from "./write.js";

/** A reports folder whose lock is held. */
export interface Publication {
  out: string;
  record: RunRecord;
  decisions: DecisionFolder;
}

export function classResultsOf(
  { out, decisions }: Pick<Publication, "out" | "decisions">,
  runs: readonly StoredRun[],
): ClassResults {
  const all: Required<ClassResults> = {
    assignments: [],
    marked: [],
    unmarked: [],
    absent: [],
    similar: [],
    past: [],
    changed: [],
    warnings: [],
  };
  for (const { assignment, students, absent, similar, past } of runs) {
    const { id } = assignment;
    const marking = markingOf(assignment, new DecisionBook(id, decisions.actions()));
    const marked = students.map((each) => {
      const { result, choice } = markWork(each.work, assignment, staffMarksOf(each, marking));
      all.unmarked.push(...choice.unmarked);
      const { student, name } = result;
      return {
        result,
        submission: { assignment: id, student, name, files: storedFiles(out, id, choice.files) },
      };
    });
    const exported = readExportRecords({ out, marking: decisions.path }, id);
    all.assignments.push(assignment);
    all.marked.push(...marked);
    all.absent.push(...absent);
    all.similar.push(...similar);
    all.past.push(
      ...past.map((each) => ({ ...each, assignment: id, files: storedFiles(out, id, each.files) })),
    );
    all.changed.push(
      ...changedMarks(
        marked.map(({ result }) => result),
        exported,
      ),
    );
  }
  all.similar.sort((a, b) => b.score - a.score);
  return all;
}

/**
 * Writes the reports of the last run, or of assignments that earlier runs left in the folder. With `onlyChanged`,
 * a student's pages are left alone unless what they show has changed. It updates the record.
 */
export async function publish(
  publication: Publication,
  runs: readonly StoredRun[],
  { onlyChanged = false, onWarning }: { onlyChanged?: boolean; onWarning?: (message: string) => void } = {},
): Promise<ClassResults> {
  const { out, record, decisions } = publication;
  const results = classResultsOf(publication, runs);
  const ids = results.assignments.map(({ id }) => id);
  const isLastRun = ids.some((id) => record.assignments.includes(id));
  const written: Written = new Map();
  const digests = new Map(results.marked.map(({ result }) => [result, digest(result)]));
  let withdrawn = false;
  for (const id of ids) {
    const entry = record.byAssignment[id];
    const own = [...digests].filter(([result]) => result.assignment === id).map(([, each]) => each);
    const outcome = digest(
      own,
      results.absent.filter((each) => each.assignment === id),
      entry?.excused,
    );
    if (outcome !== entry?.outcome && withdrawUploads(out, id)) withdrawn = true;
    if (entry) entry.outcome = outcome;
    const file = runPath(out, id, "pages.json");
    written.set(id, new Map(onlyChanged ? readJson<[string, string][]>(file) : []));
    // If the writing is cut short, no page may later be taken for current.
    rmSync(file, { force: true });
  }
  if (withdrawn)
    onWarning?.("Results have changed since `grade export`, so its files were removed. Export again.");
  if (isLastRun)
    Object.assign(results, {
      unmarked: [...record.unmarked, ...results.unmarked],
      warnings: record.warnings,
    });

  const kept = Object.keys(record.byAssignment).filter((id) => !ids.includes(id));
  await writeReports(results, out, { kept, isLastRun, written, digests });
  for (const [id, pages] of written)
    writeReport(runPath(out, id, "pages.json"), "", JSON.stringify([...pages]));
  writeRecord(out, record);
  rememberDecisions(out, decisions);
  return results;
}

/** Brings the reports of these assignments up to date with the decisions. It runs no program. */
export async function republish(publication: Publication, ids: readonly string[]): Promise<void> {
  const { out, record } = publication;
  const earlier = ids.filter((id) => !record.assignments.includes(id));
  // The last run's assignments share index.html and results.json.
  const groups = [...earlier.map((id) => [id]), ...(earlier.length < ids.length ? [record.assignments] : [])];
  for (const group of groups.filter((each) => each.every((id) => record.byAssignment[id]?.options))) {
    await publish(
      publication,
      group.map((id) => readStoredRun(out, id)),
      { onlyChanged: true },
    );
  }
}
