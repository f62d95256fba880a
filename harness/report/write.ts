import { setImmediate as nextTurn } from "node:timers/promises";
import type { Assignment } from "../core/assignment.js";
import type { ClassResults } from "../core/class-results.js";
import type { Result } from "../core/result.js";
import type { SimilarPair } from "../core/similar-pair.js";
import { writeReport } from "../store/output-file.js";
import { renderGradesCsv } from "./grades-csv.js";
import { type HandedIn, readCopy, readSources, sortFiles } from "./handed-in.js";
import { renderClassPage } from "./html/class/page.js";
import type { Drawings } from "./html/evidence.js";
import { renderPairPage } from "./html/staff/pair.js";
import { renderStaffPage, type StaffView } from "./html/staff/student.js";
import { renderStudentPage } from "./html/student-page.js";
import { prepareFolder } from "./output-folder.js";
import { feedbackPaths, GRADES_PATH, INDEX_PATH, pairPath, RESULTS_PATH, staffPath } from "./paths.js";
import { renderResultsJson } from "./results-json.js";
import { nextToMark } from "./status.js";
import { renderText } from "./text/render.js";

interface Student {
  result: Result;
  assignment: Assignment;
  handedIn: HandedIn;
}

/** Writes every report of a run, and removes those of earlier runs. The caller holds `lockOutput(out)`. */
export async function writeReports(results: ClassResults, out: string): Promise<void> {
  const students = results.marked.map(({ result, submission }): Student => {
    const assignment = results.assignments.find(({ id }) => id === result.assignment)!;
    return { result, assignment, handedIn: sortFiles(result, submission.files, assignment) };
  });
  prepareFolder(out, [
    INDEX_PATH,
    GRADES_PATH,
    RESULTS_PATH,
    ...students.flatMap(pathsOf),
    ...results.similar.map(pairPath),
  ]);

  const next = nextToMark(students.map(({ result }) => result));
  // One student at a time, so that memory does not grow with the class and Ctrl-C is heard.
  for (const student of students) {
    const similar = results.similar.filter((pair) => isIn(pair, student));
    await writeStudent(out, student, { similar, next: next.get(student.result) });
    await nextTurn();
  }
  for (const pair of results.similar) await writePair(out, pair, students);

  // These come last, so that all that they point to is there.
  writeReport(out, GRADES_PATH, renderGradesCsv(results));
  writeReport(out, RESULTS_PATH, renderResultsJson(results));
  writeReport(out, INDEX_PATH, renderClassPage(results));
}

function pathsOf({ result, handedIn }: Student): string[] {
  const { html, text } = feedbackPaths(result);
  return [html, text, staffPath(result), ...handedIn.copies.map(({ path }) => path)];
}

function isIn(pair: SimilarPair, { result }: Student): boolean {
  return pair.assignment === result.assignment && pair.students.includes(result.student);
}

async function writeStudent(
  out: string,
  student: Student,
  links: Pick<StaffView, "similar" | "next">,
): Promise<void> {
  const { result, assignment, handedIn } = student;
  const sources = await readSources(handedIn.sources);
  const unread = handedIn.sources.filter(({ path }) => !sources.some((source) => source.path === path));
  const copied: StaffView["files"][number][] = [];
  for (const copy of handedIn.copies) {
    const bytes = await readCopy(copy);
    if (bytes) writeReport(out, copy.path, bytes);
    copied.push({ path: copy.file.path, part: copy.part, copy: bytes && copy.path });
  }
  const files = [...copied, ...unread, ...handedIn.others];
  const drawings: Drawings = new Map();
  const { html, text } = feedbackPaths(result);
  writeReport(out, text, renderText(result, assignment));
  writeReport(out, html, renderStudentPage(result, assignment, drawings));
  writeReport(
    out,
    staffPath(result),
    renderStaffPage({ result, assignment, sources, files, ...links }, drawings),
  );
}

async function writePair(out: string, pair: SimilarPair, students: readonly Student[]): Promise<void> {
  const both = students.filter((student) => isIn(pair, student));
  const sides = pair.students.map(async (id) => {
    const { result, handedIn } = both.find((student) => student.result.student === id)!;
    return { result, sources: await readSources(handedIn.sources) };
  });
  writeReport(out, pairPath(pair), renderPairPage(pair, await Promise.all(sides)));
}
