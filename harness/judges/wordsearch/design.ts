import { placeEvidence } from "../../core/evidence.js";
import type { Finding } from "../../core/finding.js";
import type { Routine, Use } from "../../core/outline.js";
import type { Place, TextFile } from "../../core/program.js";
import { type CallGraph, isPrint, isRead } from "./call-graph.js";
import { recursiveSearches } from "./recursion.js";

const BOARD_CLASS = "WordSearch";

/** The handout has three rules: two classes, one object, and input and results in the main class. */
const SHARE_PER_RULE = 1 / 3;

type Site = Use & Place & { routine: Routine };

/** Two classes, one WordSearch object, and input and results in the main class. */
export function designFindings(graph: CallGraph, mainClass: string, sources: readonly TextFile[]): Finding[] {
  const main = graph.live.find(({ name, owner }) => name === "main" && owner === mainClass);
  const fault = (
    topic: string,
    share: number,
    message: string,
    hint: string,
    place: Place | undefined,
  ): Finding => {
    return {
      code: "class-design",
      topic,
      share,
      message,
      hint,
      evidence: placeEvidence(sources, place, "Here"),
    };
  };
  const classes = graph.all.filter(({ kind, name }) => kind === "class" && name !== mainClass && name !== "");
  const [firstClass] = classes;
  if (!firstClass) {
    return [
      fault(
        "one-class",
        1,
        "Everything is in one class.",
        `Keep the board and the search in \`${BOARD_CLASS}\`, and the dialogue in \`WordSearchTest\`.`,
        main,
      ),
    ];
  }
  const searches = recursiveSearches(graph);
  const board =
    classes.find(({ name }) => name === BOARD_CLASS) ??
    classes.find(({ name }) => name === searches[0]?.owner) ??
    firstClass;
  const sites = graph.live.flatMap((routine) =>
    routine.uses.map((use): Site => ({ ...use, file: routine.file, routine })),
  );
  const inBoard = sites.filter(({ routine }) => routine.owner === board.owner && board.owner !== mainClass);
  const isOfBoard = ({ name }: Site): boolean => name.split(".").at(-2) === board.name;
  const made = sites.filter(
    (site) => isOfBoard(site) && site.name.endsWith("<init>") && site.routine.name !== "<init>",
  );
  // `while (…) { game = new WordSearch(seed); game.find(word); }` makes an object per word. If the object is used only
  // after the loop, or in a loop inside it, the outer loop only asks for seeds.
  const perWord = made.find(({ routine, loopDepth, line }) => {
    const later = sites.filter((site) => site.routine === routine && site.line > line && isOfBoard(site));
    return (
      loopDepth > 0 &&
      later.some((site) => site.loopDepth === loopDepth) &&
      later.every((site) => site.loopDepth <= loopDepth)
    );
  });
  const reads = inBoard.find(({ name }) => isRead(name));
  const lineAt = ({ file, line }: Place): string =>
    sources.find(({ path }) => path === file)?.text.split("\n")[line - 1] ?? "";
  const announces = inBoard.find(
    (site) => isPrint(site.name) && /"[^"]*\b(was found|not found|found on)\b/i.test(lineAt(site)),
  );
  return [
    board.name !== BOARD_CLASS &&
      fault(
        "name",
        SHARE_PER_RULE,
        `There is no class \`${BOARD_CLASS}\`.`,
        `Rename \`${board.name}\`.`,
        board,
      ),
    made.length === 0 &&
      fault(
        "objects",
        SHARE_PER_RULE,
        `No \`${board.name}\` object is made.`,
        "Make one in `main`, and call its methods instead of static ones.",
        main,
      ),
    perWord &&
      fault(
        "objects",
        SHARE_PER_RULE,
        `A new \`${board.name}\` object is made on every round.`,
        "Make one before the loop, and use it for every word.",
        perWord,
      ),
    reads &&
      fault(
        "input",
        SHARE_PER_RULE,
        `\`${board.name}\` reads input.`,
        `All input belongs in \`${mainClass}\`. Pass the seed and the word in as arguments.`,
        reads,
      ),
    announces &&
      fault(
        "results",
        SHARE_PER_RULE,
        `\`${board.name}\` prints the result of the search.`,
        `Return the result, and let \`${mainClass}\` print it.`,
        announces,
      ),
    searches.length > 0 &&
      searches.every(({ owner }) => owner === mainClass && board.owner !== mainClass) &&
      fault(
        "search",
        SHARE_PER_RULE,
        `The recursive search is in \`${mainClass}\`.`,
        `Move it to \`${board.name}\`.`,
        searches[0],
      ),
  ].filter((finding) => typeof finding === "object");
}
