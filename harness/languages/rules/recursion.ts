import type { Rules } from "../../core/assignment.js";
import { placeEvidence } from "../../core/evidence.js";
import type { Finding } from "../../core/finding.js";
import type { TextFile } from "../../core/program.js";
import type { CodeGraph, Unit } from "../code-graph.js";
import { isCalled, unitsReached } from "./reach.js";

export function recursionFindings(graph: CodeGraph, rules: Rules, texts: readonly TextFile[]): Finding[] {
  const surely = recursing(graph, "every");
  const perhaps = recursing(graph, "some");
  return rules.recursive.flatMap((name): Finding[] => {
    const functions = mainOnes(functionsCalled(name, graph), graph, rules);
    // A function that is missing fails its cases, and is not charged again.
    const plain = functions.find((unit) => !surely.has(unit));
    if (!plain) return [];
    const unsure =
      !graph.isComplete ||
      functions.some((unit) => perhaps.has(unit)) ||
      unitsReached(functions, graph).some(({ dynamicCall }) => dynamicCall);
    return [
      {
        code: "no-recursion",
        topic: name,
        share: 1 / rules.recursive.length,
        message: unsure
          ? `\`${name}\` must be recursive. The grader cannot tell whether it is, so a person will look.`
          : `\`${name}\` must be recursive, but neither it nor anything that it calls ever calls itself.`,
        hint: `Answer the smallest input directly. For any other, call \`${name}\` on a smaller input, and use its result.`,
        evidence: placeEvidence(texts, plain, `\`${name}\` starts here`),
        ...(unsure && { unsure }),
      },
    ];
  });
}

export function functionsCalled(name: string, { units }: CodeGraph): Unit[] {
  const named = units.filter((unit) => unit.isFunction && isCalled(unit, name));
  const exact = named.filter((unit) => unit.name === name);
  return exact.length > 0 ? exact : named;
}

/** Of several with one name, such as overloads, those that the cases can start at. The others are helpers, or dead. */
function mainOnes(named: Unit[], graph: CodeGraph, { runsProgram }: Rules): Unit[] {
  const live = runsProgram
    ? unitsReached(
        graph.units.filter(({ isStart }) => isStart),
        graph,
      )
    : [];
  const reaches = (from: Unit, to: Unit): boolean => unitsReached([from], graph).includes(to);
  const preferences = [
    (unit: Unit) => live.includes(unit),
    (unit: Unit) => !unit.isPrivate,
    (unit: Unit, rivals: Unit[]) => !rivals.some((other) => reaches(other, unit) && !reaches(unit, other)),
  ];
  return preferences.reduce((rivals, isPreferred) => {
    const preferred = rivals.filter((unit) => isPreferred(unit, rivals));
    return preferred.length > 0 ? preferred : rivals;
  }, named);
}

/**
 * The units from which calls can go on without end, which are those that reach a cycle. Units with no such call are
 * struck out until none is left. A call with several possible targets counts if `every` or `some` of them does.
 */
function recursing({ units }: CodeGraph, targets: "every" | "some"): Set<Unit> {
  const left = new Set(units.keys());
  for (let before = Infinity; left.size < before;) {
    before = left.size;
    for (const index of left)
      if (!units[index]?.calls.some((call) => call[targets]((target) => left.has(target))))
        left.delete(index);
  }
  return new Set(units.filter((_, index) => left.has(index)));
}
