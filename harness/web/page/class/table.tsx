import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { plural } from "../../../support/words.js";
import type { ClassView, Row } from "../../api.js";
import { labelOf, membersOf } from "../names.js";
import { enter } from "../navigation.js";
import { StatusTag } from "../parts.js";
import { type Column, filter, listed, markersOf, order } from "./list.js";

/** Drawing a large class whole would slow every key. More rows come as the table is scrolled. */
const ROWS_AT_A_TIME = 100;
const shown = signal(ROWS_AT_A_TIME);
const selected = signal(0);

for (const each of [filter, order])
  each.subscribe(() => ([selected.value, shown.value] = [0, ROWS_AT_A_TIME]));

export function selectedStudent(): string | undefined {
  return listed.value[selected.value]?.student;
}

export function moveSelection(by: number): void {
  selected.value = Math.max(0, Math.min(listed.value.length - 1, selected.value + by));
  if (selected.value >= shown.value) shown.value += ROWS_AT_A_TIME;
}

function showMore({
  currentTarget: { scrollTop, scrollHeight, clientHeight },
}: {
  currentTarget: HTMLElement;
}): void {
  if (scrollTop + 2 * clientHeight > scrollHeight && shown.value < listed.value.length)
    shown.value += ROWS_AT_A_TIME;
}

const COLUMNS: [Column, string, string?][] = [
  ["name", "Student"],
  ["status", "Status"],
  ["score", "Mark", "n"],
  ["automatic", "Automatic", "n"],
  ["marker", "Marker"],
  ["fault", "Costliest fault"],
];

export function ClassTable({ all }: { all: ClassView }): VNode {
  const { by, direction } = order.value;
  useLayoutEffect(
    () => document.querySelector("tr.selected")?.scrollIntoView({ block: "nearest" }),
    [selected.value],
  );
  return (
    <div class="scroll" onScroll={showMore}>
      <table class="students">
        <thead>
          <tr>
            {COLUMNS.map(([column, title, style]) => (
              <th
                class={style}
                aria-sort={by === column ? (direction === 1 ? "ascending" : "descending") : undefined}
              >
                <button
                  type="button"
                  onClick={() =>
                    (order.value = { by: column, direction: by === column && direction === 1 ? -1 : 1 })
                  }
                >
                  {title}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {listed.value
            .slice(0, shown.value)
            .map((row, index) => rowView(row, all, index === selected.value))}
        </tbody>
      </table>
      {listed.value.length === 0 && <p class="empty">Nobody matches.</p>}
    </div>
  );
}

function rowView(row: Row, { faultTitles }: ClassView, isSelected: boolean): VNode {
  const { student, status, score, automatic, lateDays, faults, hasConflict } = row;
  return (
    <tr key={student} class={isSelected ? "selected" : undefined} onClick={() => enter(student)}>
      <td>
        {labelOf(student)}
        {row.members && <small>{` ${membersOf(row)}`}</small>}
      </td>
      <td>
        <StatusTag status={status} />
        {hasConflict && <small class="bad"> conflict</small>}
        {lateDays > 0 && <small>{` ${plural(lateDays, "day")} late`}</small>}
      </td>
      <td class="n">{status !== "absent" && <b>{score}</b>}</td>
      <td class="n soft">{status !== "absent" && automatic}</td>
      <td>{markersOf(row).join(", ")}</td>
      <td class="soft">
        {faultTitles[faults[0] ?? ""]}
        {faults.length > 1 && <small>{` +${faults.length - 1}`}</small>}
      </td>
    </tr>
  );
}
