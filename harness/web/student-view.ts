import { h } from "preact";
import { renderToString } from "preact-render-to-string";
import type { TextFile } from "../core/program.js";
import type { Fault } from "../core/result.js";
import type { ListedFile } from "../core/submission.js";
import { isMainFile } from "../languages/parts.js";
import { readSources, sortFiles } from "../report/handed-in.js";
import { type Draw, drawWithin } from "../report/html/evidence.js";
import { FindingView } from "../report/html/finding.js";
import { isDisputed } from "../scoring/decision-book.js";
import { reasonId } from "../scoring/review.js";
import { markersConflict, sheetValuesOf } from "../scoring/staff-marks.js";
import { storedFiles } from "../store/stored-files.js";
import type { DocumentView, FaultView, StudentView } from "./api.js";
import { conflictView, described } from "./class-view.js";
import type { Member, OpenClass } from "./open-class.js";

const EVIDENCE_BYTES = 160_000;

export async function studentView(out: string, open: OpenClass, member: Member): Promise<StudentView> {
  const { student, name, stored, marked } = member;
  const { marking } = open;
  const own = marking.book.ofStudent(member);
  const conflicts =
    marked?.conflicts ?? own.filter(isDisputed).map((standing) => markersConflict(standing, marking));
  const view: StudentView = {
    student,
    name,
    faults: [],
    reasons: [],
    conflicts: conflicts.map((conflict) => conflictView(conflict, marking)),
    decisions: own.map((standing) => described(standing, marking)),
    sheet: Object.fromEntries(stored ? sheetValuesOf(stored.staff) : []),
    sources: [],
    documents: [],
    attempts: stored?.work.handIn.attempts.length ?? 0,
    work: marked?.choice.work ?? "",
  };
  if (!marked) return view;
  const { findings: _findings, faults, ...result } = marked.result;
  const draw = drawWithin(EVIDENCE_BYTES, new Map());
  return {
    ...view,
    result,
    faults: faults.map((fault) => faultView(fault, draw)),
    reasons: result.reviewReasons
      .filter((text) => !conflicts.some((conflict) => conflict.text === text))
      .map((text) => ({ text, id: marked.settleable.includes(text) ? reasonId(text) : undefined })),
    sources: await sourcesOf(out, open, marked.choice.files),
    documents: documentsOf(open, marked.choice.files),
  };
}

/** The main file comes last: what it calls is usually what there is to read. */
export async function sourcesOf(
  out: string,
  { run: { assignment } }: OpenClass,
  files: readonly ListedFile[],
): Promise<TextFile[]> {
  const owner = { assignment: assignment.id, student: "" };
  const sources = await readSources(
    sortFiles(owner, storedFiles(out, assignment.id, files), assignment).sources,
  );
  return sources.sort(
    (a, b) => Number(isMainFile(a.path, assignment)) - Number(isMainFile(b.path, assignment)),
  );
}

function documentsOf({ run: { assignment } }: OpenClass, files: readonly ListedFile[]): DocumentView[] {
  const { copies } = sortFiles(
    { assignment: assignment.id, student: "" },
    storedFiles("", assignment.id, files),
    assignment,
  );
  return copies.flatMap(({ file }) => files.find(({ path }) => path === file.path) ?? []);
}

function faultView({ key, title, pointsLost, cases, example, diagnoses }: Fault, draw: Draw): FaultView {
  const source = example.evidence?.find((evidence) => evidence.kind === "source");
  // The line to paste is for the student.
  const finding = { ...example, reproduce: undefined, hint: undefined };
  return {
    key,
    title,
    pointsLost,
    cases,
    unsure: example.unsure === true,
    html: renderToString(h(FindingView, { finding, diagnoses, draw })),
    place: source && { file: source.file, line: source.line },
  };
}
