import type { VNode } from "preact";
import { decideForStudent, type Wish } from "../marking.js";
import { current } from "../state.js";
import { Dialog, Field, type Fields } from "./dialog.js";

export function TimeDialog(): VNode {
  const result = current.value?.result;
  const onSubmit = (fields: Fields) =>
    decideForStudent((): Wish[] => [
      ...(fields("extension") ? [{ kind: "extension" as const, value: fields("extension") }] : []),
      ...(fields("days") ? [{ kind: "late-days" as const, value: Number(fields("days")) }] : []),
    ]);
  return (
    <Dialog title="Extension" submit="Apply" onSubmit={onSubmit}>
      {result?.submittedAt && (
        <p class="soft">{`Handed in ${result.submittedAt.replace("T", " ")}. Days late: ${result.lateDays}.`}</p>
      )}
      <Field
        label="More time"
        hint="2 for two days, 36 hours, or a new due time such as 2026-10-07 17:00. The cut-off moves too."
      >
        <input name="extension" />
      </Field>
      {result && (
        <Field
          label="Or the days late"
          hint="For when the LMS does not say. It replaces the count from the time stamps."
        >
          <input name="days" type="number" min={0} />
        </Field>
      )}
    </Dialog>
  );
}
