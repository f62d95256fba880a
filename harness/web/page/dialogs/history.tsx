import type { VNode } from "preact";
import type { HistoryEntry } from "../../api.js";
import { when } from "../decisions.js";
import { labelOf } from "../names.js";
import { Prose, useAnswer } from "../parts.js";
import { ask, inTurn, save } from "../server.js";
import { course, current } from "../state.js";
import { Dialog } from "./dialog.js";

/** Of the student in view, or of the whole class. */
export function HistoryDialog(): VNode {
  const student = current.value?.student;
  const { answer, error } = useAnswer(() => ask<HistoryEntry[]>("history"), [course.value, student]);
  return (
    <Dialog
      wide
      title={student === undefined ? "The newest decisions" : `Decisions about ${labelOf(student)}`}
      error={error}
    >
      {answer?.length === 0 && <p class="empty">Nothing has been decided yet.</p>}
      <table class="history">
        {answer?.map(({ id, at, by, student: whose, text, isUndone }) => (
          <tr key={id} class={isUndone ? "undone" : undefined}>
            <td class="soft">{when(at)}</td>
            <td>{by}</td>
            <td>{whose === undefined ? "The class" : labelOf(whose)}</td>
            <td>
              <Prose text={text} />
            </td>
            <td class="n">
              <button
                type="button"
                class="quiet link"
                onClick={() => void inTurn(() => save("undo", { id, redo: isUndone }))}
              >
                {isUndone ? "Do again" : "Undo"}
              </button>
            </td>
          </tr>
        ))}
      </table>
    </Dialog>
  );
}
