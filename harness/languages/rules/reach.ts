import { reachable } from "../../core/outline.js";
import type { CodeGraph, Unit } from "../code-graph.js";

/** The units themselves, and all that they may run or depend on. */
export function unitsReached(starts: readonly Unit[], { units }: CodeGraph): Unit[] {
  return reachable(starts, ({ calls, needs }) =>
    [...calls.flat(), ...needs].flatMap((index) => units[index] ?? []),
  );
}

/** Whether a case or a rule means this unit by the name: `size` and `Tree.size` both name `Tree.size`. */
export function isCalled({ name }: Unit, wanted: string): boolean {
  return name === wanted || name.endsWith(`.${wanted}`);
}
