// The class as the filters and the order make it.
import { computed, signal } from "@preact/signals";
import type { Row } from "../../api.js";
import { labelOf, membersOf } from "../names.js";
import { STATUSES } from "../parts.js";
import { course, namesHidden } from "../state.js";

export const NO_FILTER = { search: "", status: "", fault: "", item: "", marker: "", from: "", to: "" };
export const filter = signal(NO_FILTER);

/** The value of the marker filter for those who were dealt to nobody. No name is blank. */
export const NOBODY = " ";

export function isWaiting({ status }: Row): boolean {
  return status === "pending" || status === "review";
}

export function markersOf({ marker, markedBy }: Row): string[] {
  return marker === undefined ? markedBy : [marker];
}

/** The statuses, and other things that staff look for. */
export const GROUPS: Record<string, { title: string; has: (row: Row) => boolean }> = {
  waiting: { title: "Needs a person", has: isWaiting },
  ...Object.fromEntries(
    Object.entries(STATUSES).map(([status, title]) => [
      status,
      { title, has: (row: Row) => row.status === status },
    ]),
  ),
  conflict: { title: "Conflict", has: (row) => row.hasConflict },
  proposal: { title: "Repair proposed", has: (row) => row.hasProposal },
  late: { title: "Late", has: (row) => row.lateDays > 0 },
};

const SORT_KEYS = {
  name: (row: Row) => labelOf(row.student),
  score: (row: Row) => row.score,
  automatic: (row: Row) => row.automatic,
  status: (row: Row) => Object.keys(STATUSES).indexOf(row.status),
  marker: (row: Row) => markersOf(row).join(),
  fault: (row: Row) => row.faults[0] ?? "",
};

export type Column = keyof typeof SORT_KEYS;
export const order = signal<{ by: Column; direction: 1 | -1 }>({ by: "name", direction: 1 });

const { compare } = new Intl.Collator("en", { numeric: true });
const plain = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function passes(row: Row): boolean {
  const { search, status, fault, item, marker, from, to } = filter.value;
  const ids = namesHidden.value ? [] : [row, ...(row.members ?? [])].map(({ student }) => student);
  const searched = search && plain([labelOf(row.student), membersOf(row), ...ids].join(" "));
  return (
    plain(search)
      .split(" ")
      .every((word) => searched.includes(word)) &&
    (GROUPS[status]?.has(row) ?? true) &&
    (!fault || row.faults.includes(fault)) &&
    (!item || row.items.includes(item)) &&
    (!marker || (marker === NOBODY ? markersOf(row).length === 0 : markersOf(row).includes(marker))) &&
    (!from || row.score >= Number(from)) &&
    (!to || row.score <= Number(to))
  );
}

/** Those who handed in nothing come last in any order. */
export const listed = computed(() => {
  const { by, direction } = order.value;
  const keyed = (course.value?.rows ?? [])
    .filter(passes)
    .map((row) => ({ row, key: SORT_KEYS[by](row), isAbsent: Number(row.status === "absent") }));
  const difference = (a: string | number, b: string | number): number =>
    typeof a === "number" && typeof b === "number" ? a - b : compare(String(a), String(b));
  return keyed
    .sort((a, b) => a.isAbsent - b.isAbsent || direction * difference(a.key, b.key))
    .map(({ row }) => row);
});

export const listTitle = computed(() => {
  const { search, status, fault, item, marker, from, to } = filter.value;
  const parts = [
    GROUPS[status]?.title,
    course.value?.faultTitles[fault],
    course.value?.items.find(({ id }) => id === item)?.text,
    marker === NOBODY ? "No marker" : marker,
    (from || to) && `Marks ${from || 0} to ${to || course.value?.total}`,
    search && `“${search}”`,
  ];
  return parts.filter(Boolean).join(" · ") || "Everyone";
});
