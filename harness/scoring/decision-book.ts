import { isDeepStrictEqual } from "node:util";
import { type Action, type Signed, type Standing, subjectKey } from "../core/decision.js";
import type { JudgedWork } from "../core/judged-work.js";
import { NEEDS_NO_WORK } from "../core/team.js";
import { groupBy } from "../support/lists.js";

/**
 * Works out which decisions stand. Each subject is a multi-value register: a decision names those that it
 * replaces, and any that nothing replaces stand side by side. So neither the order of the files nor the
 * markers' clocks can settle a disagreement.
 */
export class DecisionBook {
  private readonly actions = new Map<string, Action>();
  private readonly undoers = new Map<string, string[]>();
  private readonly byStudent = new Map<string | undefined, Signed[]>();
  private classWide: Standing[] | undefined;

  /** `actions` may be of any assignment, in any order, and repeated. */
  constructor(
    private readonly assignment: string,
    actions: readonly Action[] = [],
  ) {
    for (const action of actions) this.add(action);
  }

  /** Says whether the action is new here. */
  add(action: Action): boolean {
    const { id, at, by, undoes } = action;
    if (action.assignment !== this.assignment || this.actions.has(id)) return false;
    this.actions.set(id, action);
    if (undoes !== undefined) this.undoers.set(undoes, [...(this.undoers.get(undoes) ?? []), id]);
    for (const decision of action.decisions) {
      const own = this.byStudent.get(decision.student) ?? [];
      own.push({ ...decision, id, at, by });
      this.byStudent.set(decision.student, own);
    }
    this.classWide = undefined;
    return true;
  }

  action(id: string): Action | undefined {
    return this.actions.get(id);
  }

  /** Oldest first. */
  history(): Action[] {
    return [...this.actions.values()].sort(byTime);
  }

  /** The undoings of an action that are not themselves undone. */
  undoingsOf(id: string, through: readonly string[] = []): string[] {
    const undoers = through.includes(id) ? [] : (this.undoers.get(id) ?? []);
    return undoers.filter((undoer) => this.undoingsOf(undoer, [...through, id]).length === 0);
  }

  isUndone(id: string): boolean {
    return this.undoers.has(id) && this.undoingsOf(id).length > 0;
  }

  students(): string[] {
    return [...this.byStudent.keys()].filter((student) => student !== undefined);
  }

  ofClass(): Standing[] {
    return (this.classWide ??= this.standings(this.byStudent.get(undefined) ?? []));
  }

  ofStudent({ student, alias, formerIds }: Pick<JudgedWork, "student" | "alias" | "formerIds">): Standing[] {
    const under = (ids: string[] = []): Signed[] => ids.flatMap((id) => this.byStudent.get(id) ?? []);
    return this.standings([
      ...under(alias === undefined ? [student] : [student, alias]),
      // Who sent the work has been settled by the time that it is a team's.
      ...under(formerIds?.ofWork).filter(({ kind }) => !NEEDS_NO_WORK.includes(kind) && kind !== "roster-id"),
      ...under(formerIds?.ofPeople).filter(({ kind }) => NEEDS_NO_WORK.includes(kind)),
    ]);
  }

  /** In the order in which their subjects were first decided. */
  private standings(decisions: readonly Signed[]): Standing[] {
    return [...groupBy(decisions.toSorted(byTime), subjectKey).values()].flatMap((all) => {
      const live = all.filter(({ id }) => !this.isUndone(id));
      // What an undone decision replaced stays replaced, if a live one has since replaced that in turn.
      const replaced = new Set(live.flatMap(({ replaces = [] }) => replaces));
      const earlier = new Map(all.map(({ id, replaces = [] }) => [id, replaces]));
      for (const id of replaced) for (const each of earlier.get(id) ?? []) replaced.add(each);
      const rivals = live.filter(({ id }) => !replaced.has(id));
      const newest = rivals.pop();
      return newest ? [{ ...newest, rivals }] : [];
    });
  }
}

export function isDisputed({ value, rivals }: Standing): boolean {
  return rivals.some((rival) => !isDeepStrictEqual(rival.value, value));
}

function byTime(a: Pick<Action, "at" | "id">, b: Pick<Action, "at" | "id">): number {
  if (a.at !== b.at) return a.at < b.at ? -1 : 1;
  return a.id < b.id ? -1 : Number(a.id > b.id);
}
