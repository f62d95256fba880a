import { groupBy } from "../support/lists.js";

export interface Person {
  student: string;
  name: string;
}

/** Gives a student's name, with their id if someone else in the class has the same name. */
export function labeller(everyone: readonly Person[]): (person: Person) => string {
  const byName = groupBy(everyone, ({ name }) => name);
  return ({ student, name }) =>
    byName.get(name)?.some((other) => other.student !== student) ? `${name} (${student})` : name;
}
