// What a proposed repair would earn, and whether it counts.
import type { Assignment } from "../core/assignment.js";
import type { Repair } from "../core/decision.js";
import type { JudgedWork } from "../core/judged-work.js";
import { roundPoints } from "../core/points.js";
import { DEFAULT_REPAIR_POLICY } from "../core/proposal.js";
import type { ProposedRepair, Score } from "../core/result.js";
import type { StaffMarks } from "../core/staff-marks.js";
import type { ListedFile } from "../core/submission.js";
import { judgementOf, repairOf, versionOf } from "./marked-version.js";
import { scoreJudgement } from "./score.js";

export interface Repairs {
  proposed?: ProposedRepair;
  /** The one that counts: the proposed one, or the staff's own. */
  accepted?: Repair;
  /** Reasons to review. */
  doubts: string[];
}

/** `automatic` is the score of the files as handed in. */
export function repairsOf(
  work: JudgedWork,
  files: readonly ListedFile[],
  assignment: Assignment,
  staff: StaffMarks,
  automatic: Score,
): Repairs {
  const policy = assignment.repair ?? DEFAULT_REPAIR_POLICY;
  const scoreOf = ({ edits }: Pick<Repair, "edits">): Score | undefined => {
    const judgement = judgementOf(work, versionOf(files, edits));
    return judgement && scoreJudgement(judgement, assignment);
  };
  const penaltyFor = ({ score }: Score): number =>
    Math.max(0, Math.min(policy.penalty, roundPoints(score - automatic.score)));
  const proposal = work.proposals?.[versionOf(files)];
  const repaired = proposal && scoreOf(proposal);
  const isAutomatic =
    staff.acceptRepair === undefined && policy.acceptAutomatically && proposal?.kind === "build";
  const fromPage = repairOf(staff, files, assignment);
  const offered =
    proposal && repaired && repaired.score > automatic.score
      ? { ...proposal, score: repaired.score, penalty: penaltyFor(repaired) }
      : undefined;

  // What the page decided stands in the way even if it was for another program, as that needs a person.
  const isTaken = offered && !staff.page?.repair && (staff.acceptRepair === true || isAutomatic);
  const pageScore = fromPage?.proposed ? scoreOf(fromPage) : undefined;
  const accepted = isTaken
    ? { edits: offered.edits, penalty: offered.penalty, proposed: true }
    : fromPage && { ...fromPage, ...(pageScore && { penalty: penaltyFor(pageScore) }) };
  const passed = repaired?.cases.filter((each) => each.passed).length ?? 0;
  const doubts = [
    isTaken &&
      isAutomatic &&
      offered.isGuess === true &&
      passed < automatic.cases.length &&
      "The grader had to guess at the repair, and the repaired copy fails some cases. Check that the guess is not the cause.",
    staff.acceptRepair === true &&
      !offered &&
      !fromPage &&
      "A marks sheet accepts a repair, but the grader has none to propose for this work.",
    staff.acceptRepair === false &&
      fromPage?.proposed === true &&
      "A marks sheet declines the repair, and a marker accepted it. It is applied.",
  ];
  const isAccepted =
    accepted !== undefined && versionOf(files, accepted.edits) === versionOf(files, offered?.edits);
  return {
    proposed: offered && {
      ...offered,
      passed,
      isAccepted,
      ...(!isAccepted && staff.acceptRepair === false && { isDeclined: true }),
      feedback: offered.kind === "build" ? "edit" : policy.feedback,
    },
    accepted,
    doubts: doubts.filter((doubt) => typeof doubt === "string"),
  };
}
