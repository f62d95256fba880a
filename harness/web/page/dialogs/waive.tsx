import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { plural } from "../../../support/words.js";
import type { StudentView } from "../../api.js";
import { faultLabel } from "../class/filters.js";
import { decideForStudent, type Wish } from "../marking.js";
import { course, current } from "../state.js";
import { Dialog, Field, type Fields } from "./dialog.js";

interface Target {
  kind: "fault" | "case";
  key: string;
  label: string;
  verbs: Verb[];
}

const VERBS = {
  waived: "Waive it: it costs nothing",
  upheld: "Uphold it: it costs its points",
  reveal: "Reveal it: the feedback shows its input",
};
type Verb = keyof typeof VERBS;

function targetsOf({ faults, result }: StudentView): Target[] {
  const all = course.value;
  const rulings = (isUnsure: boolean): Verb[] => (isUnsure ? ["waived", "upheld"] : ["waived"]);
  return [
    ...faults.map(({ key, title, pointsLost, unsure }): Target => ({
      kind: "fault",
      key,
      label: `Fault: ${all ? faultLabel(key, all) : title} (${unsure ? "unsure" : `−${pointsLost}`})`,
      verbs: rulings(unsure),
    })),
    ...(result?.cases ?? [])
      .filter(({ passed }) => !passed)
      .map(({ name, hidden, pending, points }): Target => ({
        kind: "case",
        key: name,
        label: `${hidden ? "Hidden case" : "Case"}: ${name} (${pending ? "unsure" : `worth ${points}`})`,
        verbs: [...rulings(pending), ...(hidden ? ["reveal" as const] : [])],
      })),
    ...(result?.staff?.waived ?? []).map(({ kind, key, title }): Target => ({
      kind,
      key,
      label: `Waived: ${title}`,
      verbs: ["upheld"],
    })),
  ];
}

export function WaiveDialog({ fault }: { fault?: string }): VNode {
  const targets = current.value ? targetsOf(current.value) : [];
  const [index, setIndex] = useState(
    Math.max(
      0,
      targets.findIndex(({ kind, key }) => kind === "fault" && key === fault),
    ),
  );
  const target = targets[index];
  if (!target)
    return <Dialog title="Waive, uphold or reveal">This work has no fault, and fails no case.</Dialog>;
  const sharers = course.value?.rows.filter(({ faults }) => faults.includes(target.key)).length ?? 0;
  const onSubmit = (fields: Fields) => {
    const { kind, key } = target;
    const [verb, forClass] = [fields("verb") as Verb, fields("scope") === "class"];
    const wish: Wish =
      verb === "reveal"
        ? { kind: verb, key, value: true }
        : { kind, key, value: { ruling: verb, reason: fields("reason") || undefined } };
    return decideForStudent(() => [{ ...wish, forClass }]);
  };
  return (
    <Dialog title="Waive, uphold or reveal" submit="Apply" onSubmit={onSubmit}>
      <Field label="What">
        <select
          size={Math.min(8, Math.max(2, targets.length))}
          value={index}
          onInput={({ currentTarget }) => setIndex(Number(currentTarget.value))}
        >
          {targets.map(({ label }, each) => (
            <option value={each}>{label}</option>
          ))}
        </select>
      </Field>
      <Field label="Ruling">
        <select name="verb">
          {target.verbs.map((verb) => (
            <option key={verb} value={verb}>
              {VERBS[verb]}
            </option>
          ))}
        </select>
      </Field>
      <Field label="For">
        <select name="scope">
          <option value="student">This student</option>
          <option value="class">
            {target.kind === "fault"
              ? `Everyone with this fault (now ${plural(sharers, "student")})`
              : "The whole class"}
          </option>
        </select>
      </Field>
      <Field label="Reason, which the student reads">
        <input name="reason" placeholder="Optional" />
      </Field>
    </Dialog>
  );
}
