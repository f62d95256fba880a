import type { Action, Decision } from "../core/decision.js";
import type { StoredRun, StoredStudent } from "../core/judged-work.js";
import type { Result } from "../core/result.js";
import type { FormerIds } from "../core/team.js";
import { DecisionBook } from "../scoring/decision-book.js";
import { type Marked, markWork, resultOf } from "../scoring/result.js";
import { type Marking, markingOf, staffMarksOf } from "../scoring/staff-marks.js";
import { InputError } from "../support/errors.js";

/** Someone on the page. One who handed in nothing has no `stored` and no `marked`. */
export interface Member {
  student: string;
  name: string;
  alias?: string;
  formerIds?: FormerIds;
  stored?: StoredStudent;
  marked?: Marked;
  /** The class's revision when this last changed. */
  revision: number;
}

/** One assignment's stored run and decisions, with everyone's mark kept current. */
export class OpenClass {
  /** Those who handed in work by name, then the others. */
  readonly members: Member[];
  marking: Marking;
  revision = 0;
  private readonly byId = new Map<string, Member>();

  constructor(
    readonly run: StoredRun,
    actions: readonly Action[],
  ) {
    this.marking = markingOf(run.assignment, new DecisionBook(run.assignment.id, actions));
    const present = run.students.map((stored) => {
      const { student, name, alias, formerIds } = stored.work;
      return { student, name, alias, formerIds, stored, revision: 0 };
    });
    this.members = [...present, ...run.absent.map(({ student, name }) => ({ student, name, revision: 0 }))];
    for (const list of ["ofWork", "ofPeople"] as const) {
      for (const member of this.members)
        for (const id of member.formerIds?.[list] ?? []) this.byId.set(id, member);
    }
    for (const member of this.members.toReversed()) {
      for (const id of [member.alias ?? member.student, member.student]) this.byId.set(id, member);
    }
    this.remark(this.members);
  }

  find(student: string): Member | undefined {
    return this.byId.get(student);
  }

  member(student: string): Member {
    const member = this.find(student);
    if (!member) throw new InputError(`"${student}" is not in the last run.`);
    return member;
  }

  /** Takes in those actions that are new, and marks again whomever they concern. */
  add(actions: readonly Action[]): void {
    const { book } = this.marking;
    const added = actions.filter((action) => book.add(action));
    if (added.length === 0) return;
    this.marking = markingOf(this.run.assignment, book);
    const students = new Set(
      added.flatMap((action) => this.decisionsOf(action).map(({ student }) => student)),
    );
    // An id that a team once had may be someone else's too.
    const formerly = this.members.filter(({ formerIds }) => formerIds?.ofWork.some((id) => students.has(id)));
    const named = [...students].flatMap((id) => this.find(id ?? "") ?? []);
    this.remark(students.has(undefined) ? this.members : [...named, ...formerly]);
  }

  /** An action's own decisions, or those that it undoes or does again. */
  decisionsOf(action: Action): Decision[] {
    const chain = new Set([action]);
    for (const { undoes } of chain) {
      const earlier = this.marking.book.action(undoes ?? "");
      if (earlier) chain.add(earlier);
    }
    return [...chain].flatMap(({ decisions }) => decisions);
  }

  remark(members: readonly Member[]): void {
    this.revision++;
    for (const member of members) {
      const { stored } = member;
      if (stored)
        member.marked = markWork(stored.work, this.run.assignment, staffMarksOf(stored, this.marking));
      member.revision = this.revision;
    }
  }

  /** The mark that a student would have after a decision, whatever a sheet says of its subject. */
  preview(stored: StoredStudent, decision: Decision): Result {
    const { assignment } = this.run;
    const history = this.marking.book.history();
    const decisions = [{ ...decision, student: stored.work.student, replaces: history.map(({ id }) => id) }];
    const action: Action = { version: 1, id: "", at: "", by: "", assignment: assignment.id, decisions };
    const marking = markingOf(assignment, new DecisionBook(assignment.id, [...history, action]));
    const staff = decision.kind === "attempt" ? { ...stored.staff, attempt: undefined } : stored.staff;
    return resultOf(stored.work, assignment, staffMarksOf({ ...stored, staff }, marking));
  }
}

export type Present = Member & Required<Pick<Member, "stored" | "marked">>;

export function withWork(member: Member): Present {
  if (!member.stored || !member.marked)
    throw new InputError("Nothing was handed in, so there is nothing to mark.");
  return member as Present;
}
