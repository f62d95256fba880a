import type { Assignment } from "../core/assignment.js";
import type { Decision } from "../core/decision.js";
import { faultTitle } from "../core/fault-titles.js";
import type { Extension } from "../core/lateness.js";
import { signed } from "../core/signed.js";
import { plural, shortened } from "../support/words.js";
import type { Item } from "./rubric-items.js";

export interface Names {
  assignment: Assignment;
  items: ReadonlyMap<string, Item>;
}

/** A decision in words, for conflicts and the history: "Pseudocode: 30 points". */
export function describeDecision(decision: Decision, names: Names): string {
  return `${describeSubject(decision, names)}: ${describeValue(decision, names)}`;
}

export function describeSubject({ kind, key = "" }: Decision, { assignment, items }: Names): string {
  switch (kind) {
    case "criterion":
      return assignment.rubric.find(({ id }) => id === key)?.name ?? key;
    case "fault":
      return `Fault “${titleOfFault(key, assignment)}”`;
    case "case":
    case "reveal":
      return `Case “${key}”`;
    case "rubric-item":
      return `Rubric item “${items.get(key)?.text ?? key}”`;
    case "overrule-sheet":
      return `The marks sheet's ${key.replace("criterion/", "")}`;
    default:
      return kind.replaceAll("-", " ").replace(/^./, (letter) => letter.toUpperCase());
  }
}

export function describeValue(decision: Decision, { items }: Names): string {
  if (decision.value === null) return "withdrawn";
  switch (decision.kind) {
    case "criterion": {
      const { points, items: ids } = decision.value;
      const texts = ids.map((id) => `“${items.get(id)?.text ?? id}”`);
      return (
        [...(points === undefined ? [] : [plural(points, "point")]), ...texts].join(", ") || "nothing off"
      );
    }
    case "comment":
      return `“${shortened(decision.value.text, 120)}”`;
    case "adjustment":
      return `${signed(decision.value.points)}, ${decision.value.reason}`;
    case "fault":
    case "case":
      return [decision.value.ruling, decision.value.reason].filter(Boolean).join(", ");
    case "reveal":
      return "shown to the student";
    case "review":
      return `settled “${shortened(decision.value, 120)}”`;
    case "extension":
      return describeExtension(decision.value);
    case "repair":
      return `${plural(decision.value.edits.length, "edit")}, less ${plural(decision.value.penalty, "point")}`;
    case "overrule-sheet":
      return `${decision.value} is set aside`;
    case "rubric-item":
      return decision.value.removed
        ? "removed"
        : `${signed(decision.value.points)}, “${decision.value.text}”`;
    default:
      return typeof decision.value === "boolean" ? (decision.value ? "yes" : "no") : String(decision.value);
  }
}

export function describeExtension(extension: Extension): string {
  if ("until" in extension) return `until ${extension.until.replace("T", " ")}`;
  return "days" in extension ? plural(extension.days, "day") : plural(extension.hours, "hour");
}

export function titleOfFault(key: string, { faultTitles }: Assignment): string {
  const [code = "", ...topic] = key.split("/");
  return faultTitle({ code, topic: topic.length > 0 ? topic.join("/") : undefined }, faultTitles);
}
