import type { Assignment } from "../../core/assignment.js";
import { judgeIdentity } from "../../runner/judge-identity.js";
import { filesAt } from "../../runner/model.js";
import { digest } from "../../support/digest.js";
import { GRADER_VERSION } from "../../support/package.js";
import type { Task } from "./plan.js";

/** Gives a key for all that an automatic score depends on: the files, the assignment and the grader. */
export async function basisFinder(assignments: readonly Assignment[]): Promise<(task: Task) => string> {
  const digests = new Map<Assignment, string>();
  for (const assignment of assignments) digests.set(assignment, await assignmentDigest(assignment));
  return ({ assignment, choice }) =>
    digest(
      digests.get(assignment),
      choice.files.map((file) => [file.path, file.digest]),
    );
}

/** It names what to leave out, so that a key that is added to `Assignment` counts. */
async function assignmentDigest(assignment: Assignment): Promise<string> {
  const cases = assignment.cases.map((each) => ({ ...each, file: undefined, line: undefined }));
  const unscored = { title: undefined, lateness: undefined, folder: undefined, model: undefined };
  const model = assignment.model === undefined ? [] : filesAt(assignment.model);
  const contents = await Promise.all(model.map(async (file) => digest(file.path, await file.read())));
  return digest(
    GRADER_VERSION,
    { ...assignment, ...unscored, cases, judge: judgeIdentity(assignment) },
    contents.sort(),
  );
}
