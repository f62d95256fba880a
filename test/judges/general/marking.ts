import { afterAll } from "vitest";
import type { Assignment } from "../../../harness/core/assignment.js";
import { openRunner } from "../../../harness/runner/runner.js";
import { assignmentFrom } from "../../config/loading.js";

const runner = await openRunner();
afterAll(() => runner.close());

type Keys = string[] | { call: string; args: unknown[] } | { input: string[]; hidden: boolean };

/** An assignment with this model solution. It gives a function that examines a student's program. */
export function assignment(model: string, cases: Keys[], options = {}, file = "lab.py") {
  const named = cases.map((keys, index) => ({
    name: `${index + 1}`,
    ...(Array.isArray(keys) ? { input: keys } : keys),
  }));
  let assignment: Promise<Assignment> | undefined;
  return async (source: string) => {
    assignment ??= assignmentFrom({
      [`lab/model/${file}`]: model,
      "lab/assignment.yaml": JSON.stringify({ options, limits: { cpuSeconds: 1 } }),
      "lab/cases.yaml": JSON.stringify({ cases: named }),
    });
    const bytes = Buffer.from(source);
    const files = [{ path: file, size: bytes.length, read: () => Promise.resolve(bytes) }];
    const judgement = await runner.judge(await assignment, {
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
