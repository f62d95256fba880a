import type { Finding } from "../../core/finding.js";
import type { Ending, TextFile } from "../../core/program.js";
import { unique } from "../../support/lists.js";
import { nearest } from "../../support/nearest.js";
import { listed } from "../../support/words.js";
import { code } from "./evidence.js";

const DEFINITION = /^[ \t]*def[ \t]+([\p{L}\p{N}_]+)/gmu;
const MOST_NAMES = 6;

/** The host reports a function that is not there as a crash, though no line of the student's failed. */
export function missingFunction(
  name: string,
  { kind, detail }: Ending,
  sources: readonly TextFile[],
): Finding | undefined {
  if (kind !== "crash" || !detail?.endsWith(`has no function named ${name}`)) return undefined;
  const definitions = sources.flatMap(({ text }) => [...text.matchAll(DEFINITION)]);
  const names = unique(definitions.flatMap(([, defined]) => defined ?? []));
  const finding = { code: "no-function", topic: name };
  const message = `The handout asks for a function called ${code(name)}, but the program has none`;
  if (names.includes(name)) {
    return {
      ...finding,
      message: `${message} that can be called from outside.`,
      hint: `Put ${code(`def ${name}`)} at the left margin of the main file, and give nothing else that name.`,
    };
  }
  const near = nearest(name, names);
  const others = names.length > 0 ? ` It has ${listed(names.slice(0, MOST_NAMES).map(code))}.` : "";
  return {
    ...finding,
    message: `${message}.${near ? ` It has ${code(near)}.` : others}`,
    hint: near
      ? `If ${code(near)} is that function, rename it to ${code(name)}. Spelling and capitals count.`
      : `Define it with ${code(`def ${name}(…):`)}, or rename the function that does its job.`,
  };
}
