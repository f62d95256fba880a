// All talk with the server. Commands run one at a time, in the order of their keys, however fast those come.
import { batch } from "@preact/signals";
import { messageOf } from "../../support/errors.js";
import type { ClassView, State } from "../api.js";
import { labelOf } from "./names.js";
import { assignmentId, course, current, marker, message, outage } from "./state.js";

type Query = Record<string, string | string[] | undefined>;

class Unreachable extends Error {}

let revision = "";
let queue: Promise<unknown> = Promise.resolve();
let waiting = 0;
let failures = 0;

export function urlOf(path: string, query: Query = {}): string {
  const all = Object.entries({ assignment: assignmentId.value, student: current.value?.student, ...query });
  return `api/${path}?${new URLSearchParams(all.flatMap(([name, values]) => [values ?? []].flat().map((value) => [name, value]))).toString()}`;
}

export async function fetchFrom(path: string, query?: Query, body?: object): Promise<Response> {
  const init = body && {
    method: "POST",
    body: JSON.stringify(body),
    headers: { "Content-Type": "application/json" },
  };
  const response = await fetch(urlOf(path, query), init).catch(() => undefined);
  if (!response || response.status === 403)
    throw new Unreachable(
      "The server has stopped. Run `grade serve` again, and open the address that it prints.",
    );
  if (!response.ok) throw new Error(((await response.json()) as { error: string }).error);
  return response;
}

export async function ask<Answer>(path: string, query?: Query, body?: object): Promise<Answer> {
  return (await (await fetchFrom(path, query, body)).json()) as Answer;
}

/** Asks for something that answers with the state, and shows what has changed. */
export async function exchange(path: string, body?: object): Promise<State> {
  const state = await ask<State>(path, { revision }, body);
  revision = state.revision;
  batch(() => {
    marker.value ||= state.user;
    outage.value = undefined;
    if (!state.class) return;
    assignmentId.value = state.class.id;
    course.value = merged(course.value, state.class);
    current.value = state.student;
  });
  return state;
}

function merged(old: ClassView | undefined, view: ClassView): ClassView {
  if (!old || !view.isPartial) return view;
  const changed = new Map(view.rows.map((row) => [row.student, row]));
  const rows = old.rows.map((row) => changed.get(row.student) ?? row);
  return { ...view, rows, faultTitles: { ...old.faultTitles, ...view.faultTitles } };
}

/**
 * Resolves with the error, if there is one. A failure drops the commands behind it, so that a key for "next"
 * cannot carry the marker away from a decision that was not saved.
 */
export function inTurn(command: () => Promise<unknown> | void): Promise<string | undefined> {
  const failuresBefore = failures;
  waiting++;
  const done = queue.then(async () => {
    try {
      if (failures !== failuresBefore) return "The command before this one failed.";
      await command();
      return undefined;
    } catch (error) {
      failures++;
      const text = messageOf(error);
      message.value = {
        tone: "failed",
        text: message.value?.tone === "saving" ? `Not saved. ${text}` : text,
      };
      await refresh();
      return text;
    } finally {
      waiting--;
    }
  });
  queue = done;
  return done;
}

/** The server answers only once the action is on the disk, and only then is it called saved. */
export async function save(path: "decide" | "undo", body: object): Promise<State["saved"]> {
  message.value = { tone: "saving", text: "Saving…" };
  const { saved } = await exchange(path, { by: marker.value, ...body });
  const whose = saved?.student === undefined ? "" : ` for ${labelOf(saved.student)}`;
  message.value = { tone: "saved", text: `Saved${whose}. ${saved?.text ?? ""}` };
  return saved;
}

export async function refresh(): Promise<void> {
  try {
    await exchange("state");
  } catch (error) {
    outage.value = messageOf(error);
  }
}

const POLL_MS = 1000;

/** Other tabs, other markers and regrades show up by themselves. */
export function keepInStep(): void {
  setInterval(() => void (waiting === 0 && !document.hidden && inTurn(refresh)), POLL_MS);
  addEventListener("beforeunload", (event) => {
    if (message.value?.tone === "saving") event.preventDefault();
  });
}
