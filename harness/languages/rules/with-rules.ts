import type { Assignment } from "../../core/assignment.js";
import type { AnyJudge } from "../../core/judge.js";
import { RULE_TITLES } from "./titles.js";

/** The judge, with the assignment's rules checked beside its own `inspect`. */
export function withRules(judge: AnyJudge, assignment: Assignment): AnyJudge {
  const { rules } = assignment;
  if (!rules) return judge;
  return {
    ...judge,
    titles: { ...RULE_TITLES, ...judge.titles },
    async inspect(work, setup) {
      const { checkRules } = await import("./check.js");
      const own = (await judge.inspect?.(work, setup)) ?? {};
      const { findings, notes } = await checkRules(work, rules, assignment);
      return {
        ...own,
        findings: [...(own.findings ?? []), ...findings],
        notes: [...(own.notes ?? []), ...notes],
      };
    },
  };
}
