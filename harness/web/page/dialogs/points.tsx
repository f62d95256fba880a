import type { VNode } from "preact";
import { decideForStudent, newKey, valueOf, type Wish } from "../marking.js";
import { course, current } from "../state.js";
import { Dialog, Field, type Fields, NumberInput } from "./dialog.js";

const numberIn = (text: string): number | undefined => (text === "" ? undefined : Number(text));

/** Points typed for a criterion or for the total replace what the items and the grader give. */
export function PointsDialog(): VNode {
  const { result, decisions = [], student } = current.value ?? {};
  const criteria = (result?.criteria ?? []).toSorted(
    (a, b) => Number(b.from === "staff") - Number(a.from === "staff"),
  );
  const onSubmit = (fields: Fields) =>
    decideForStudent((view) => {
      const total = numberIn(fields("total"));
      const wishes = criteria.flatMap(({ id }): Wish[] => {
        const { items = [], points: before } = valueOf(view.decisions, "criterion", id) ?? {};
        const points = numberIn(fields(`criterion ${id}`));
        return points === before
          ? []
          : [
              {
                kind: "criterion",
                key: id,
                value: points === undefined && items.length === 0 ? null : { items, points },
              },
            ];
      });
      return total === valueOf(view.decisions, "total")
        ? wishes
        : [...wishes, { kind: "total", value: total ?? null }];
    });
  return (
    <Dialog key={student} title="Type points" submit="Set" onSubmit={onSubmit}>
      <p class="soft">
        What you type replaces what the items or the grader give. An empty field changes nothing.
      </p>
      <div class="inline-fields">
        {criteria.map(({ id, name, from, outOf, automatic, staff }) => (
          <Field label={name} hint={`${staff ?? (from === "staff" ? "–" : automatic)} / ${outOf}`}>
            <NumberInput
              name={`criterion ${id}`}
              initial={valueOf(decisions, "criterion", id)?.points}
              min={0}
              max={outOf}
              required={false}
            />
          </Field>
        ))}
        <Field label="The total, with no late penalty" hint={`${result?.score} / ${result?.outOf}`}>
          <NumberInput
            name="total"
            initial={valueOf(decisions, "total")}
            min={0}
            max={result?.outOf ?? 0}
            required={false}
          />
        </Field>
      </div>
    </Dialog>
  );
}

export function AdjustDialog(): VNode {
  const total = course.value?.total ?? 0;
  const onSubmit = (fields: Fields) =>
    decideForStudent(() => [
      {
        kind: "adjustment",
        key: newKey(),
        value: { points: Number(fields("points")), reason: fields("reason") },
        forClass: fields("scope") === "class",
      },
    ]);
  return (
    <Dialog title="Add or take points" submit="Apply" onSubmit={onSubmit}>
      <Field label="Points" hint="2 adds two points, and -2 takes two.">
        <NumberInput name="points" min={-total} max={total} />
      </Field>
      <Field label="Reason, which the student reads">
        <input name="reason" required />
      </Field>
      <Field label="For">
        <select name="scope">
          <option value="student">This student</option>
          <option value="class">The whole class</option>
        </select>
      </Field>
    </Dialog>
  );
}
