import type { Suite } from "../../core/assignment.js";
import { judgeIdentity } from "../../runner/judge-identity.js";
import { filesAt } from "../../runner/model.js";
import { digest } from "../../support/digest.js";
import { GRADER_VERSION } from "../../support/package.js";
import type { Task } from "./plan.js";

/** Gives a key for all that an automatic score depends on: the files, the assignment and the grader. */
export async function basisFinder(suites: readonly Suite[]): Promise<(task: Task) => string> {
  const digests = new Map<Suite, string>();
  for (const suite of suites) digests.set(suite, await suiteDigest(suite));
  return ({ suite, choice }) =>
    digest(
      digests.get(suite),
      choice.files.map((file) => [file.path, file.digest]),
    );
}

/** It names what to leave out, so that a key that is added to `Suite` counts. */
async function suiteDigest(suite: Suite): Promise<string> {
  const cases = suite.cases.map((each) => ({ ...each, file: undefined, line: undefined }));
  const unscored = { title: undefined, lateness: undefined, folder: undefined, model: undefined };
  const model = suite.model === undefined ? [] : filesAt(suite.model);
  const contents = await Promise.all(model.map(async (file) => digest(file.path, await file.read())));
  return digest(
    GRADER_VERSION,
    { ...suite, ...unscored, cases, judge: judgeIdentity(suite) },
    contents.sort(),
  );
}
