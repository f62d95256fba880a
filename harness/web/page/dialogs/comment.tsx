import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Comment } from "../../../core/decision.js";
import { decideForStudent, newKey } from "../marking.js";
import { masked } from "../names.js";
import { course, current, cursor } from "../state.js";
import { Dialog, Field, type Fields } from "./dialog.js";

const CONTEXT_LINES = 2;
const LONGEST_LINE = 300;
const SUGGESTIONS = 6;

/** The line under the cursor, with those round it, which the student's feedback shows beside the comment. */
function sourceAtCursor(): Comment["source"] {
  const file = current.value?.sources.find(({ path }) => path === cursor.value?.file);
  if (!file || !cursor.value) return undefined;
  const { line } = cursor.value;
  const firstLine = Math.max(1, line - CONTEXT_LINES);
  const lines = file.text
    .replace(/\n$/, "")
    .split("\n")
    .slice(firstLine - 1, line + CONTEXT_LINES);
  return { file: file.path, line, firstLine, lines: lines.map((text) => text.slice(0, LONGEST_LINE)) };
}

export function CommentDialog({ onLine = false }: { onLine?: boolean }): VNode {
  const [typed, setTyped] = useState("");
  const [chosen, setChosen] = useState(-1);
  const area = useRef<HTMLTextAreaElement>(null);
  const source = onLine ? sourceAtCursor() : undefined;
  if (onLine && !source)
    return (
      <Dialog title="Comment on a line">Choose a line first: click it, or move to it with j and k.</Dialog>
    );

  const words = typed.toLowerCase().split(/\s+/);
  const earlier = (course.value?.comments ?? [])
    .filter((text) => words.every((word) => text.toLowerCase().includes(word)))
    .slice(0, SUGGESTIONS);
  const pick = (index: number): void => {
    setChosen(index);
    if (area.current) area.current.value = earlier[index] ?? typed;
    area.current?.focus();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!/^Arrow(Up|Down)$/.test(event.key) || earlier.length === 0) return;
    event.preventDefault();
    pick(Math.max(-1, Math.min(earlier.length - 1, chosen + (event.key === "ArrowUp" ? -1 : 1))));
  };
  const onSubmit = (fields: Fields) =>
    decideForStudent(() => [
      {
        kind: "comment",
        key: newKey(),
        value: { text: fields("text"), criterion: fields("criterion") || undefined, source },
      },
    ]);
  return (
    <Dialog title={source ? `Comment on line ${source.line}` : "Comment"} submit="Add" onSubmit={onSubmit}>
      {source && <pre class="diff">{masked(source.lines[source.line - source.firstLine]?.trim() ?? "")}</pre>}
      <Field
        label="For the student"
        hint={earlier.length > 0 ? "↓ takes a comment that was used before." : undefined}
      >
        <textarea
          ref={area}
          name="text"
          rows={3}
          required
          onKeyDown={onKeyDown}
          onInput={({ currentTarget }) => [setTyped(currentTarget.value), setChosen(-1)]}
        />
      </Field>
      <div class="suggestions">
        {earlier.map((text, index) => (
          <button
            type="button"
            tabIndex={-1}
            class="quiet clipped"
            aria-pressed={index === chosen}
            onClick={() => pick(index)}
          >
            {text}
          </button>
        ))}
      </div>
      {!source && (
        <Field label="About">
          <select name="criterion">
            <option value="">The work overall</option>
            {course.value?.criteria.map(({ id, name }) => (
              <option value={id}>{name}</option>
            ))}
          </select>
        </Field>
      )}
    </Dialog>
  );
}
