// The decisions that a key or a button makes.
import {
  type Decision,
  inForce,
  type Kind,
  type Standing,
  type Subject,
  subjectKey,
  type Values,
} from "../../core/decision.js";
import type { ClassView, ConflictView, StudentView } from "../api.js";
import { visit } from "./navigation.js";
import { inTurn, save } from "./server.js";
import { course, current, message, tour } from "./state.js";

/** A decision about the student in view, unless it names another or is `forClass`. */
export type Wish = {
  [K in Kind]: {
    kind: K;
    key?: string;
    value: Values[K] | null | (K extends "extension" ? string : never);
    student?: string;
    forClass?: boolean;
  };
}[Kind];

/** `wishes` is called in its turn, so that it sees what the keys before it did. Resolves with the error, if any. */
export function decide(
  wishes: (view: StudentView | undefined, all: ClassView) => Wish[],
): Promise<string | undefined> {
  return inTurn(async () => {
    const all = course.value;
    const view = tour.value.isAtEnd ? undefined : current.value;
    if (!all) return;
    const decisions = wishes(view, all).map(({ forClass, student = view?.student, ...wish }) => {
      const seen = (forClass ? all.decisions : (view?.decisions ?? [])).find(
        (each) => subjectKey(each) === subjectKey(wish),
      );
      const replaces = seen && [...seen.rivals, seen].map(({ id }) => id);
      return forClass ? { ...wish, replaces } : { ...wish, student, replaces, work: view?.work };
    });
    if (decisions.length > 0) await save("decide", { decisions });
  });
}

/** The same, for the student in view. */
export function decideForStudent(
  wishes: (view: StudentView, all: ClassView) => Wish[],
): Promise<string | undefined> {
  return decide((view, all) => {
    if (!view) throw new Error("No student is in view, so nothing was saved.");
    return wishes(view, all);
  });
}

export function valueOf<K extends Kind>(
  standings: readonly Standing[],
  kind: K,
  key = "",
): Values[K] | undefined {
  return inForce(standings, kind).find((each) => each.key === key)?.value;
}

export function newKey(): string {
  return crypto.randomUUID().slice(0, 8);
}

function nothing(text: string): [] {
  message.value = { tone: "note", text };
  return [];
}

/** A key must not settle a disagreement that the marker has not answered. */
function refuseDisputed(view: StudentView, criterion: string): void {
  if (view.conflicts.some(({ standing }) => standing.kind === "criterion" && standing.key === criterion))
    throw new Error("Choose a side in the disagreement about this criterion first.");
}

/** Taking off the last item leaves the criterion unmarked, so that a slip gives no points away. */
export function itemToggled(view: StudentView, { id, criterion }: { id: string; criterion: string }): Wish {
  refuseDisputed(view, criterion);
  const before = valueOf(view.decisions, "criterion", criterion) ?? { items: [] };
  const items = before.items.includes(id)
    ? before.items.filter((each) => each !== id)
    : [...before.items, id];
  return {
    kind: "criterion",
    key: criterion,
    value: items.length > 0 || before.points !== undefined ? { ...before, items } : null,
  };
}

export function toggleItem(index: number): void {
  void decideForStudent((view, { items }) =>
    items[index] ? [itemToggled(view, items[index])] : nothing("No item has that key."),
  );
}

export function giveRestFullPoints(): void {
  void decideForStudent(({ result }) => {
    const unmarked = (result?.criteria ?? []).filter(
      ({ from, staff }) => from === "staff" && staff === undefined,
    );
    if (unmarked.length === 0) return nothing("Every criterion is marked already.");
    return unmarked.map(({ id }) => ({ kind: "criterion", key: id, value: { items: [] } }));
  });
}

export function settleReview(only?: string): void {
  void decideForStudent(({ reasons }) => {
    const wishes = reasons.flatMap(({ id, text }): Wish[] =>
      id && (only ?? id) === id ? [{ kind: "review", key: id, value: text }] : [],
    );
    return wishes.length > 0 ? wishes : nothing("There is no review that can be settled.");
  });
}

/** Turns on or off what a sheet may have turned on too. */
export function toggle(kind: "hold" | "lift-zero"): void {
  void decideForStudent((view) => {
    const inSheet = view.sheet[kind];
    const off: Wish[] = [
      ...(valueOf(view.decisions, kind) ? [{ kind, value: null }] : []),
      ...(inSheet && valueOf(view.decisions, "overrule-sheet", kind) !== inSheet
        ? [{ kind: "overrule-sheet" as const, key: kind, value: inSheet }]
        : []),
    ];
    return off.length > 0 ? off : [{ kind, value: true }];
  });
}

/** Gives a subject a value, or with null withdraws what was decided. */
export function choose({ kind, key, student }: Subject, value: Decision["value"]): void {
  void decide(() => [{ kind, key, value, forClass: student === undefined } as Wish]);
}

export function overruleSheet({ standing, sheet = "" }: ConflictView): void {
  void decideForStudent(() => [{ kind: "overrule-sheet", key: subjectKey(standing), value: sheet }]);
}

/** Undoes the marker's own last action, and shows whom it was about. */
export function undoLast(): void {
  void inTurn(async () => {
    const student = (await save("undo", {}))?.student;
    if (student !== undefined && current.value && (student !== current.value.student || tour.value.isAtEnd))
      await visit(student);
  });
}
