import { placeEvidence } from "../../core/evidence.js";
import type { Finding } from "../../core/finding.js";
import type { Routine } from "../../core/outline.js";
import type { TextFile } from "../../core/program.js";
import { listed } from "../../support/words.js";
import { type CallGraph, isPrint, isRead } from "./call-graph.js";

/** Recursive routines that run, ask for no input, and compare letters: that is what a search does. */
export function recursiveSearches(graph: CallGraph): Routine[] {
  return graph.live.filter(
    (routine) =>
      graph.isRecursive(routine) &&
      !graph.mayUse(routine, isRead) &&
      graph.reachedFrom(routine).some(({ comparesText }) => comparesText),
  );
}

export function recursionFinding(graph: CallGraph, sources: readonly TextFile[]): Finding | undefined {
  if (recursiveSearches(graph).length > 0) return undefined;
  const searchLike = graph.live.filter((routine) => routine.comparesText && !graph.mayUse(routine, isRead));
  const others = graph.all
    .filter((routine) => routine.kind === "method" && graph.isRecursive(routine))
    .map((routine) => ({ routine, why: whyNoSearch(routine, graph) }));
  // Recursion that compares no letters may still be the search, if it lists paths or works on numbers.
  const puzzling = others.find(({ why }) => why === undefined);
  const excuses = others
    .slice(0, 3)
    .map(({ routine, why }) => `\`${routine.name}\` is recursive, but ${why ?? "it compares no letters"}`);
  return {
    code: "no-recursion",
    message: `${puzzling ? "It is unclear whether the search is recursive, so a person will look" : "No method that searches the board calls itself, directly or through others"}.${excuses.length > 0 ? ` ${listed(excuses)}.` : ""}`,
    hint: "The handout gives zero to a search that is not recursive. Write a method that matches one letter, and calls itself on each neighbour for the rest of the word.",
    evidence: [
      ...searchLike
        .slice(0, 1)
        .flatMap((routine) =>
          placeEvidence(sources, routine, "Letters are compared here, without recursion"),
        ),
      ...others
        .slice(0, 2)
        .flatMap(({ routine }) => placeEvidence(sources, routine, "This recursion is not the search")),
      ...(searchLike.length + others.length === 0
        ? placeEvidence(
            sources,
            graph.live.find(({ name }) => name === "main"),
            "Nothing that main calls is recursive",
          )
        : []),
    ],
    ...(puzzling && { topic: "unclear", unsure: true }),
  };
}

function whyNoSearch(routine: Routine, graph: CallGraph): string | undefined {
  if (!graph.live.includes(routine)) return "it never runs";
  if (graph.mayUse(routine, isRead)) return "it asks for input";
  // A search must try several neighbours. One call per step can only walk along a row or a list.
  const cycle = graph.reachedFrom(routine).filter((other) => graph.reachedFrom(other).includes(routine));
  const isLinear = cycle.every(({ kind, uses }) => {
    const onward = uses.filter(({ name }) => cycle.some((member) => name.endsWith(`.${member.name}`)));
    return kind === "method" && onward.length <= 2 && onward.every(({ loopDepth }) => loopDepth === 0);
  });
  if (!isLinear) return undefined;
  return graph.mayUse(routine, isPrint) ? "it only prints" : "it compares no letters and tries no neighbours";
}
