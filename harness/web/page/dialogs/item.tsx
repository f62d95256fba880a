import type { VNode } from "preact";
import { plural } from "../../../support/words.js";
import type { ItemView } from "../../api.js";
import { decide, itemToggled, newKey } from "../marking.js";
import { course } from "../state.js";
import { close, Dialog, Field, type Fields, NumberInput } from "./dialog.js";

/** Makes an item and applies it to the student in view, or changes one for everyone. */
export function ItemDialog({ item }: { item?: ItemView }): VNode {
  const { criteria = [], rows = [], total = 0 } = course.value ?? {};
  const holders = rows.filter(({ items }) => item && items.includes(item.id)).length;
  const valueOf = (fields: Fields) => ({
    criterion: item?.criterion ?? fields("criterion"),
    text: fields("text"),
    points: 0 - Number(fields("points")),
  });
  const onSubmit = (fields: Fields) =>
    decide((view) => {
      const [key, value] = [item?.id ?? newKey(), valueOf(fields)];
      return [
        { kind: "rubric-item", key, value, forClass: true },
        ...(view?.result && !item ? [itemToggled(view, { ...value, id: key })] : []),
      ];
    });
  const remove = ({ id, criterion, text, points }: ItemView): void => {
    close();
    void decide(() => [
      { kind: "rubric-item", key: id, value: { criterion, text, points, removed: true }, forClass: true },
    ]);
  };
  return (
    <Dialog
      title={item ? "Change the rubric item" : "New rubric item"}
      submit={item ? `Change it for ${plural(holders, "student")}` : "Make and apply"}
      onSubmit={onSubmit}
      buttons={
        item && (
          <button type="button" onClick={() => remove(item)}>
            Remove it from everyone
          </button>
        )
      }
    >
      <Field label="What the student reads">
        <input name="text" required defaultValue={item?.text} />
      </Field>
      <Field label="Points that it takes" hint="A negative number gives points back.">
        <NumberInput name="points" initial={item && 0 - item.points} min={-total} max={total} />
      </Field>
      {!item && (
        <Field label="Criterion">
          <CriterionSelect />
        </Field>
      )}
      {item && <p class="soft">{criteria.find(({ id }) => id === item.criterion)?.name}</p>}
    </Dialog>
  );
}

/** What people mark comes first. */
function CriterionSelect(): VNode {
  const criteria = (course.value?.criteria ?? []).toSorted(
    (a, b) => Number(b.from === "staff") - Number(a.from === "staff"),
  );
  return (
    <select name="criterion">
      {criteria.map(({ id, name }) => (
        <option value={id}>{name}</option>
      ))}
    </select>
  );
}
