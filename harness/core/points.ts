import { sum } from "../support/lists.js";

/** Marks are kept to hundredths. */
export function roundPoints(points: number): number {
  return Math.round(points * 100 + 1e-7) / 100;
}

/** Rounds amounts so that they still add up to `total`, as a student who checks the sum expects. */
export function roundToTotal(amounts: readonly number[], total: number): number[] {
  const rounded = amounts.map(roundPoints);
  const largest = amounts.indexOf(Math.max(...amounts));
  const drift = total - sum(rounded);
  return rounded.map((amount, index) => (index === largest ? roundPoints(amount + drift) : amount));
}
