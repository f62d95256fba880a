import type { Assignment } from "../core/assignment.js";
import type { JudgedWork } from "../core/judged-work.js";
import type { ListedFile } from "../core/submission.js";
import { type Repaired, Repairer } from "../repair/repairer.js";
import type { Runner } from "../runner/runner.js";
import { versionOf } from "../scoring/marked-version.js";
import { scoreJudgement } from "../scoring/score.js";

export function repairerFor(runner: Runner): Repairer {
  return new Repairer(
    runner,
    (judgement, assignment: Assignment) => scoreJudgement(judgement, assignment).score,
  );
}

/** A repair of these files, as judged work holds it. */
export function asJudged(
  files: readonly ListedFile[],
  { proposal, judgement }: Repaired,
): Required<Pick<JudgedWork, "others" | "proposals">> {
  return {
    others: { [versionOf(files, proposal.edits)]: judgement },
    proposals: { [versionOf(files)]: proposal },
  };
}
