import type { Program } from "../../run/program.js";
import type { Finding } from "../finding.js";
import type { Game } from "./game.js";

type Built = Pick<Program, "main" | "sources" | "outline">;

/** A game's input in words, and a command that plays it again. */
export function describeGame({ seed, steps }: Game, program: Built): Pick<Finding, "input" | "reproduce"> {
  const typed = steps.filter(({ role }) => role !== "seed").map((step) => step.typed || "(Enter)");
  const lines = steps.map((step) => step.typed);
  if (steps.at(-1)?.next === "yes-no") lines.push("n");
  const words = lines.map(quoted).join(" ");
  // A second Scanner would find that the first had already taken all of a pipe's lines.
  const feed = readsInSeveralPlaces(program)
    ? `for line in ${words}; do sleep 1; echo "$line"; done`
    : `printf '%s\\n' ${words}`;
  const files = program.sources.map(({ path }) => quoted(/^[-@]/.test(path) ? `./${path}` : path)).join(" ");
  return {
    input: [`seed ${seed}`, ...(typed.length > 0 ? [`then ${typed.join(", ")}`] : [])].join(", "),
    reproduce: {
      line: `javac -d try ${files} && ${feed} | java -cp try ${quoted(program.main)}`,
      where: "in a terminal (Git Bash on Windows), in your project's folder",
    },
  };
}

function readsInSeveralPlaces({ outline = [] }: Built): boolean {
  const made = outline.flatMap((routine) =>
    routine.uses
      .filter(({ name }) => /(Scanner|BufferedReader)\.<init>$/.test(name))
      .map((use) => routine.kind === "class" || (routine.name === "main" && use.loopDepth === 0)),
  );
  return made.length > 1 || made.includes(false);
}

function quoted(text: string): string {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
