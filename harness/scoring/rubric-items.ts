import type { Assignment, RubricItem } from "../core/assignment.js";
import { inForce, type Standing } from "../core/decision.js";
import { roundPoints } from "../core/points.js";
import { sum } from "../support/lists.js";

export interface Item extends RubricItem {
  criterion: string;
  removed?: boolean;
  /** What assignment.yaml gives it, if it is there. */
  yamlPoints?: number;
  /** assignment.yaml has given it other points since it was changed on the page, and the two differ. */
  isOutdated?: boolean;
}

/** By id: those of assignment.yaml, then those made while marking, each as it was last changed. */
export function itemsOf({ rubric }: Assignment, classWide: readonly Standing[]): Map<string, Item> {
  const items = new Map<string, Item>();
  for (const { id: criterion, items: own = [] } of rubric)
    for (const item of own) items.set(item.id, { ...item, criterion, yamlPoints: item.points });
  for (const { key, value, basis } of inForce(classWide, "rubric-item")) {
    const yamlPoints = items.get(key)?.yamlPoints;
    const isOutdated = yamlPoints !== undefined && yamlPoints !== basis && yamlPoints !== value.points;
    items.set(key, { ...value, id: key, yamlPoints, isOutdated });
  }
  return items;
}

/** Items never take a criterion below zero, or above its points. */
export function withItems(start: number, items: readonly RubricItem[], most: number): number {
  return roundPoints(Math.max(0, Math.min(most, start + sum(items.map(({ points }) => points)))));
}
