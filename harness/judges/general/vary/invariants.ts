// Learns what a task's inputs have in common, in the manner of Daikon (Ernst and others, 2001): start with many
// guesses, and keep those that no case refutes. A guess that holds only by chance costs some variety, and no more.
import { range, unique } from "../../../support/lists.js";
import { type Literal, writeLiteral } from "./literals.js";

/** Pairs of values are compared, so a long dialogue is cut off here. */
const MOST_RELATED = 8;
const MOST_COLUMNS = 4;

type Guess = (values: readonly Literal[]) => boolean;

export function invariantsOf(cases: readonly (readonly Literal[])[]): Guess {
  const places = range(cases[0]?.length ?? 0);
  const related = places.slice(0, MOST_RELATED);
  const guesses: Guess[] = [
    ...places.flatMap((at) =>
      OF_ONE.map(
        (holds): Guess =>
          (values) =>
            values[at] === undefined || holds(values[at]),
      ),
    ),
    ...related.flatMap((a) =>
      related.flatMap((b) =>
        a === b
          ? []
          : OF_TWO.map(
              (holds): Guess =>
                (values) =>
                  !values[a] || !values[b] || holds(values[a], values[b]),
            ),
      ),
    ),
  ];
  const kept = guesses.filter((holds) => cases.every(holds));
  return (values) => kept.every((holds) => holds(values));
}

/** Negative if `a` comes first. Rows are ordered by their first item. */
export function orderOf(a: Literal, b: Literal): number {
  if ("number" in a && "number" in b) return a.number - b.number;
  if ("items" in a && "items" in b) return a.items[0] && b.items[0] ? orderOf(a.items[0], b.items[0]) : 0;
  return Number(writeLiteral(a) > writeLiteral(b)) - Number(writeLiteral(a) < writeLiteral(b));
}

const itemsOf = (value: Literal): Literal[] => ("items" in value ? value.items : []);
const sizeOf = (value: Literal): number =>
  "number" in value ? value.number : "text" in value ? value.text.length : itemsOf(value).length;
const keyOf = (value: Literal): string => ("text" in value ? value.text : writeLiteral(value));
const areDistinct = (items: Literal[]): boolean => unique(items.map(keyOf)).length === items.length;
const areInOrder = (items: Literal[], sign: number): boolean =>
  items.every((item, at) => sign * orderOf(items[at - 1] ?? item, item) <= 0);
const leavesOf = (value: Literal): Literal[] => ("items" in value ? value.items.flatMap(leavesOf) : [value]);

/** A list's items, or one column of its rows. */
const VIEWS = [
  itemsOf,
  ...range(MOST_COLUMNS).map(
    (column) => (value: Literal) => itemsOf(value).flatMap((row) => itemsOf(row)[column] ?? []),
  ),
];

const OF_ONE: ((value: Literal) => boolean)[] = [
  ...VIEWS.flatMap((view) => [
    (value: Literal) => areDistinct(view(value)),
    (value: Literal) => areInOrder(view(value), 1),
    (value: Literal) => areInOrder(view(value), -1),
  ]),
  (value) => leavesOf(value).every((leaf) => !("number" in leaf) || leaf.number !== 0),
  (value) => unique(itemsOf(value).map((row) => itemsOf(row).length)).length <= 1,
  (value) => itemsOf(value).every((row) => itemsOf(row).length === itemsOf(value).length),
];

const OF_TWO: ((a: Literal, b: Literal) => boolean)[] = [
  (a, b) => sizeOf(a) <= sizeOf(b),
  (a, b) => sizeOf(a) < sizeOf(b),
  (a, b) => leavesOf(b).map(keyOf).includes(keyOf(a)),
];
