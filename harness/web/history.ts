import type { Action } from "../core/decision.js";
import { describeDecision } from "../scoring/describe-decision.js";
import { InputError } from "../support/errors.js";
import { unique } from "../support/lists.js";
import { plural } from "../support/words.js";
import type { HistoryEntry } from "./api.js";
import type { OpenClass } from "./open-class.js";

const MOST_ENTRIES = 500;

export function describeAction(action: Action, open: OpenClass): { text: string; student?: string } {
  const decisions = open.decisionsOf(action);
  const students = unique(
    decisions.flatMap(({ student }) =>
      student === undefined ? [] : [open.find(student)?.student ?? student],
    ),
  );
  const texts = unique(decisions.map((decision) => describeDecision(decision, open.marking))).join("; ");
  if (students.length > 1) return { text: `${plural(students.length, "student")}. ${texts}` };
  return { text: texts, student: students[0] };
}

/** Newest first. An undoing shows on the action that it undoes. */
export function historyOf(open: OpenClass, student: string | undefined): HistoryEntry[] {
  const { book } = open.marking;
  const member = student === undefined ? undefined : open.member(student);
  const isAbout = ({ decisions }: Action): boolean =>
    decisions.some((each) => !member || open.find(each.student ?? "") === member);
  return book
    .history()
    .filter(isAbout)
    .slice(-MOST_ENTRIES)
    .reverse()
    .map((action) => ({
      id: action.id,
      at: action.at,
      by: action.by,
      isUndone: book.isUndone(action.id),
      ...describeAction(action, open),
    }));
}

/** The ids to undo, so that an action is undone or done again. By default it is the marker's newest that stands. */
export function toUndo(
  { marking: { book } }: OpenClass,
  request: { by: string; id?: string; redo?: boolean },
): string[] {
  const isMine = (action: Action): boolean =>
    action.by === request.by && action.decisions.length > 0 && !book.isUndone(action.id);
  const action = request.id === undefined ? book.history().findLast(isMine) : book.action(request.id);
  if (!action) throw new InputError("There is nothing to undo.");
  if (book.isUndone(action.id) !== (request.redo === true))
    throw new InputError("Someone has done that already.");
  return request.redo ? book.undoingsOf(action.id) : [action.id];
}
