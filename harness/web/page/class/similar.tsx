import type { VNode } from "preact";
import { listed } from "../../../support/words.js";
import type { ClassView } from "../../api.js";
import { PairDialog } from "../dialogs/pair.js";
import { labelOf } from "../names.js";
import { enter } from "../navigation.js";
import { dialog } from "../state.js";

type Pair = ClassView["similar"][number]["pairs"][number];

export function PairLink({
  pair,
  without,
  isAlone,
}: {
  pair: Pair;
  without?: string;
  isAlone?: boolean;
}): VNode {
  const names = listed(pair.students.filter((each) => each !== without).map(labelOf));
  return (
    <button
      type="button"
      class="quiet link"
      onClick={() => (dialog.value = <PairDialog students={pair.students} />)}
    >
      {`${Math.round(pair.score * 100)}% alike: ${isAlone ? "compare them" : names}`}
    </button>
  );
}

export function SimilarGroups({ all }: { all: ClassView }): VNode | null {
  if (all.similar.length === 0) return null;
  const past = new Map(all.pastNames);
  return (
    <section>
      <h2>Similar programs</h2>
      <p class="soft">{all.similarityExplained}</p>
      {all.similar.map(({ students, pairs }) => (
        <div class="card">
          <button
            type="button"
            class="quiet"
            onClick={() =>
              enter(undefined, {
                title: "Similar programs",
                students: students.filter((each) => !past.has(each)),
              })
            }
          >
            <b>{listed(students.map(labelOf))}</b>
          </button>
          {pairs.map((pair) => (
            <div>
              <PairLink pair={pair} isAlone={pairs.length === 1} />
            </div>
          ))}
        </div>
      ))}
    </section>
  );
}
