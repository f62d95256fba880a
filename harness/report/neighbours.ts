import type { Result } from "../core/result.js";
import { groupBy } from "../support/lists.js";

/** Where a student stands in a list of their class. */
export interface Position {
  /** From 1. */
  number: number;
  count: number;
  previous?: Result;
  next?: Result;
}

/** Lowest first. Equal marks stay in their order. */
export function inMarkOrder(results: readonly Result[]): Result[] {
  return results.toSorted((a, b) => a.score - b.score);
}

export function positionsIn(results: readonly Result[]): Map<Result, Position> {
  return new Map(
    [...groupBy(results, ({ assignment }) => assignment).values()].flatMap((list) =>
      list.map((result, index) => [
        result,
        { number: index + 1, count: list.length, previous: list[index - 1], next: list[index + 1] },
      ]),
    ),
  );
}
