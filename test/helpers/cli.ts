import { execa } from "execa";
import { packagePath } from "../../harness/support/package.js";

export const GRADE = packagePath("dist/grade.js");

/** Runs the built command, as a user would. It never throws for an exit status. */
export function grade(
  args: string[],
  options: { cwd?: string; input?: string; env?: Record<string, string> } = {},
) {
  return execa(process.execPath, [GRADE, ...args], { cwd: packagePath(), reject: false, ...options });
}
