import { afterAll } from "vitest";
import type { Suite } from "../../../harness/core/assignment.js";
import { openExaminer } from "../../../harness/runner/runner.js";
import { suiteFrom } from "../../config/loading.js";

const examiner = await openExaminer();
afterAll(() => examiner.close());

type Keys = string[] | { call: string; args: unknown[] } | { input: string[]; hidden: boolean };

/** An assignment with this model solution. It gives a function that examines a student's program. */
export function assignment(model: string, cases: Keys[], options = {}, file = "lab.py") {
  const named = cases.map((keys, index) => ({
    name: `${index + 1}`,
    ...(Array.isArray(keys) ? { input: keys } : keys),
  }));
  let suite: Promise<Suite> | undefined;
  return async (source: string) => {
    suite ??= suiteFrom({
      [`lab/model/${file}`]: model,
      "lab/assignment.yaml": JSON.stringify({ options, limits: { cpuSeconds: 1 } }),
      "lab/cases.yaml": JSON.stringify({ cases: named }),
    });
    const bytes = Buffer.from(source);
    const files = [{ path: file, size: bytes.length, read: () => Promise.resolve(bytes) }];
    const judgement = await examiner.examine(await suite, {
      assignment: "lab",
      student: "s",
      name: "S",
      files,
    });
    const outcomes = judgement.cases.map(({ findings: [first] }) =>
      !first ? "pass" : first.unsure ? "unsure" : first.code,
    );
    const deductions = judgement.findings.map(({ code }) => `+${code}`);
    return {
      ...judgement,
      summary: [...outcomes, ...deductions].join(" ").replaceAll("wrong-output", "wrong"),
    };
  };
}
