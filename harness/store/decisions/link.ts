// A reports folder remembers where its decisions are and how many it has seen, so that their loss is noticed.
import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import type { Action } from "../../core/decision.js";
import { isWithin, realLocation } from "../../intake/output-guard.js";
import { InputError } from "../../support/errors.js";
import { groupBy, sum } from "../../support/lists.js";
import { listed, plural } from "../../support/words.js";
import { readJson, writeReport } from "../output-file.js";
import { DecisionFolder } from "./folder.js";

const LINK = ".marking.json";
const DEFAULT_MARKING = "marking";

interface Link {
  /** Relative to the reports folder, so that a course can be moved or copied. */
  folder: string;
  /** How many actions each marker had. The files only grow. */
  counts: [marker: string, count: number][];
}

export interface Where {
  out: string;
  /** Default: the folder that the last run used, else `./marking`. */
  marking?: string;
}

/** Throws InputError if the decisions are damaged, or fewer than before and not to be forgotten. */
export function openDecisions({ out, marking }: Where, forget = false): DecisionFolder {
  const link = readLink(out);
  const linked = link && resolve(out, link.folder);
  const here = resolve(DEFAULT_MARKING);
  // A folder that was never made holds nothing, so a `marking/` that has arrived here since is meant.
  const staysLinked = linked !== undefined && (existsSync(linked) || !existsSync(here));
  const path = marking === undefined ? (staysLinked ? linked : here) : resolve(marking);
  if (isWithin(realLocation(path), realLocation(out)) && !isWithin(realLocation("."), realLocation(out))) {
    throw new InputError({
      file: path,
      message: `Keep decisions outside ${out}, so that deleting the reports loses nothing.`,
    });
  }
  const decisions = new DecisionFolder(path);
  decisions.refresh();
  if (!forget) refuseLost(out, decisions, link);
  return decisions;
}

export function readLink(out: string): Link | undefined {
  return readJson<Link>(join(out, LINK));
}

/** `link` must have been read before the decisions were, or one that was saved in between would seem lost. */
export function refuseLost(out: string, decisions: DecisionFolder, link: Link | undefined): void {
  const now = new Map(countsOf(decisions.actions()));
  const lost = (link?.counts ?? [])
    .map(([marker, count]) => ({ marker, count: count - (now.get(marker) ?? 0) }))
    .filter(({ count }) => count > 0);
  if (lost.length === 0) return;
  const what = `${plural(sum(lost.map(({ count }) => count)), "decision")} by ${listed(lost.map(({ marker }) => marker))}`;
  throw new InputError({
    file: decisions.path,
    message: `This folder lacks ${what} that the marks in ${out} had. Put the files back, or name their folder with --marking. To go on without them, run \`grade again --forget\`.`,
  });
}

export function rememberDecisions(out: string, decisions: DecisionFolder): void {
  const link: Link = { folder: relative(out, decisions.path), counts: countsOf(decisions.actions()) };
  writeReport(out, LINK, `${JSON.stringify(link)}\n`);
}

function countsOf(actions: readonly Action[]): Link["counts"] {
  return [...groupBy(actions, ({ by }) => by)].map(([marker, own]) => [marker, own.length]);
}
