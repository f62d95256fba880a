// Names, or with names hidden, numbers that do not follow the alphabet.
import { computed } from "@preact/signals";
import { printable } from "../../support/printable.js";
import type { Row } from "../api.js";
import { course, current, namesHidden } from "./state.js";

/** FNV-1a, which only has to look unordered and be the same for every marker. */
function scramble(text: string): number {
  let hash = 0x811c9dc5;
  for (const char of `${text} ${text}`) hash = Math.imul(hash ^ (char.codePointAt(0) ?? 0), 0x01000193);
  return hash >>> 0;
}

const people = computed(() => {
  const rows = course.value?.rows ?? [];
  return JSON.stringify([
    ...rows.map(({ student, name }) => [student, name]),
    ...(course.value?.pastNames ?? []),
  ]);
});

/** `people` is text, so that this is worked out again only when someone joins or leaves. */
const labels = computed(() => {
  const all = JSON.parse(people.value) as [string, string][];
  if (namesHidden.value) {
    const shuffled = all
      .map(([student]) => ({ student, order: scramble(student) }))
      .sort((a, b) => a.order - b.order);
    return new Map(shuffled.map(({ student }, index) => [student, `Student ${index + 1}`]));
  }
  const counts = new Map<string, number>();
  for (const [, name] of all) counts.set(name, (counts.get(name) ?? 0) + 1);
  return new Map(
    all.map(([student, name]) => [
      student,
      printable(counts.get(name) === 1 ? name : `${name} (${student})`),
    ]),
  );
});

export function labelOf(student: string): string {
  return labels.value.get(student) ?? printable(student);
}

/** For someone who may have no row of their own, such as a member of a team. */
export function labelOrName(student: string, name: string): string {
  return labels.value.get(student) ?? printable(namesHidden.value ? student : name);
}

/** Empty for one student's work, and while names are hidden. */
export function membersOf(row: Row | undefined): string {
  return namesHidden.value ? "" : printable(row?.members?.map(({ name }) => name).join(", ") ?? "");
}

const ownName = computed(() => {
  const { name = "", student = "", result } = current.value ?? {};
  const members = result?.team?.members.flatMap((member) => [member.name, member.student]) ?? [];
  // An LMS often drops the accents that students write in their own names.
  const plain = [name, student, ...members].join(" ").normalize("NFD").replace(/\p{M}/gu, "");
  const words = plain
    .match(/[\p{L}\p{N}]{3,}/gu)
    ?.filter((word) => !/^team$/i.test(word))
    .map((word) => word.replace(/./gu, "$&\\p{M}*"));
  return namesHidden.value && words
    ? new RegExp(`(?<!\\p{L})(?:${words.join("|")})(?!\\p{L})`, "giu")
    : undefined;
});

/** With names hidden, blanks out the name of the student in view. */
export function masked(text: string): string {
  const blanked =
    ownName.value && text.normalize("NFD").replace(ownName.value, (word) => "▒".repeat(word.length));
  return blanked?.includes("▒") ? blanked.normalize() : text;
}

export function maskWithin(root: Node): void {
  if (!ownName.value) return;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement?.tagName !== "STYLE") node.nodeValue = masked(node.nodeValue ?? "");
  }
}
