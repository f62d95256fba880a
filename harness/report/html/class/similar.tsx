import type { VNode } from "preact";
import type { SimilarPair } from "../../../core/similar-pair.js";
import { groupPairs, SCORE_EXPLAINED } from "../../../similarity/groups.js";
import { listed } from "../../../support/words.js";
import { excerptLabel } from "../../excerpt/text.js";
import { INDEX_PATH, linkFrom, pairPath } from "../../paths.js";
import { percent } from "../../wording.js";
import { Folded } from "./parts.js";

export function SimilarGroups({
  pairs,
  names,
}: {
  pairs: readonly SimilarPair[];
  names: ReadonlyMap<string, string>;
}): VNode {
  const named = (students: readonly string[]): string =>
    listed(students.map((student) => excerptLabel(names.get(student) ?? student)));
  const rows = groupPairs(pairs).map((group) => (
    <tr>
      <td>
        {group.pairs.length > 1 && <b>{named(group.students)}</b>}
        {group.pairs.map((pair) => (
          <div>
            <a href={linkFrom(INDEX_PATH, pairPath(pair))}>{named(pair.students)}</a>
            <small>{` ${percent(pair.score)} alike`}</small>
          </div>
        ))}
      </td>
    </tr>
  ));
  return (
    <>
      <p class="soft">{SCORE_EXPLAINED}</p>
      <Folded first={5} rows={rows} />
    </>
  );
}
