import { wordSearchDialogue } from "../../../reference/wordsearch/dialogue.js";
import type { Answerer, Run } from "../../core/program.js";
import type { WordSearchInput } from "./input.js";
import { playCase } from "./play.js";

/** Plays a case on the reference, exactly as it would be played on a student's program. */
export async function previewWordSearch(input: WordSearchInput): Promise<string> {
  const transcripts: string[] = [];
  const converse = (answer: Answerer): Promise<Run> => {
    const game = wordSearchDialogue();
    let turn = game.next();
    let output = turn.value;
    while (!turn.done) {
      const typed = answer(turn.value, "");
      if (typeof typed !== "string") break;
      turn = game.next(typed);
      output += `${typed}\n${turn.value}`;
    }
    transcripts.push(output.trimEnd());
    const ending = { kind: turn.done ? "finished" : "stopped" } as const;
    return Promise.resolve({ turns: [{ printed: turn.value }], output, errors: "", ending, written: [] });
  };
  await playCase(input, { converse }, { letterCase: "upper" });
  return `${transcripts.join("\n\n(a new game)\n")}\n`;
}
