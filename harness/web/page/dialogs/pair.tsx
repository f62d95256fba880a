import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { PairView } from "../../api.js";
import { highlightedLines, MOST_LINES } from "../code.js";
import { labelOf } from "../names.js";
import { useAnswer } from "../parts.js";
import { ask } from "../server.js";
import { course } from "../state.js";
import { Dialog } from "./dialog.js";

export function PairDialog({ students }: { students: string[] }): VNode {
  const { answer, error } = useAnswer(() => ask<PairView>("pair", { of: students }), []);
  const [passage, setPassage] = useState(0);
  const count = answer?.sides[0]?.spans.length ?? 0;
  useLayoutEffect(() => {
    for (const side of document.querySelectorAll(".pair .scroll"))
      side.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
  }, [answer, passage]);
  const next = count > 1 && (
    <button
      type="button"
      onClick={() => setPassage((passage + 1) % count)}
    >{`Next shared passage (${passage + 1} of ${count})`}</button>
  );
  return (
    <Dialog
      wide
      title={answer ? `${Math.round(answer.score * 100)}% alike` : "Similar programs"}
      error={error}
      buttons={next}
    >
      <p class="soft">{`${course.value?.similarityExplained} Shared lines are shaded.`}</p>
      <div class="pair">
        {answer?.sides.map((side) => (
          <Side side={side} passage={passage} />
        ))}
      </div>
    </Dialog>
  );
}

function Side({
  side: { student, sources, spans },
  passage,
}: {
  side: PairView["sides"][number];
  passage: number;
}): VNode {
  const start = spans[passage];
  return (
    <div class="pane">
      <b class="pane-head">{labelOf(student)}</b>
      <div class="scroll">
        {sources.map(({ path, text }) => (
          <div class="code">
            <h3>{path}</h3>
            {highlightedLines(text)
              .slice(0, MOST_LINES)
              .map((line, index) => (
                <div
                  data-n={index + 1}
                  class={
                    spans.some(({ file, from, to }) => file === path && from <= index + 1 && index < to)
                      ? "lit"
                      : undefined
                  }
                  aria-current={(start?.file === path && start.from === index + 1) || undefined}
                >
                  {line}
                </div>
              ))}
          </div>
        ))}
      </div>
    </div>
  );
}
