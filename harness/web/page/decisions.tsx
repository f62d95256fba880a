import type { VNode } from "preact";
import type { Subject } from "../../core/decision.js";
import type { ConflictView, Described } from "../api.js";
import { choose, overruleSheet } from "./marking.js";
import { Prose } from "./parts.js";

export function when(at: string): string {
  return new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function Conflicts({ conflicts }: { conflicts: readonly ConflictView[] }): VNode {
  const button = (label: string, onClick: () => void): VNode => (
    <button type="button" onClick={onClick}>
      {label}
    </button>
  );
  return (
    <>
      {conflicts.map((conflict) => (
        <section class="notice conflict">
          <Prose text={conflict.text} />
          <div class="choices">
            {conflict.sheet !== undefined &&
              button("Keep the sheet's", () => choose(conflict.standing, null))}
            {conflict.sides.map(({ label, value }) =>
              button(`Keep ${label}`, () =>
                conflict.sheet === undefined ? choose(conflict.standing, value) : overruleSheet(conflict),
              ),
            )}
          </div>
        </section>
      ))}
    </>
  );
}

export function Decisions({
  heading,
  decisions,
}: {
  heading: string;
  decisions: readonly Described[];
}): VNode | null {
  const standing = decisions.filter(({ value }) => value !== null);
  if (standing.length === 0) return null;
  return (
    <section>
      <h2>{heading}</h2>
      {standing.map((decision) => (
        <div class="decision">
          <span>
            <Prose text={decision.text} /> <small title={when(decision.at)}>{decision.by}</small>
          </span>
          <Withdraw decision={decision} />
        </div>
      ))}
    </section>
  );
}

export function Withdraw({ decision }: { decision: Subject }): VNode {
  return (
    <button
      type="button"
      class="quiet"
      aria-label="Withdraw"
      title="Withdraw"
      onClick={() => choose(decision, null)}
    >
      ×
    </button>
  );
}
