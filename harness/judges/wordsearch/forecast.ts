import { type BoardGenerator, generateBoard, isValidSeed } from "../../../reference/wordsearch/board.js";
import type { TypeAhead } from "../../core/type-ahead.js";
import { identifyGenerator } from "./boards.js";
import { classifyReply, type Game, RECOVERY_SEED, type Script } from "./game.js";

/** The generator of a program that asks only for a seed and then a word, if it is one of the handout's. */
export function findPredictableGenerator(probes: readonly Game[]): BoardGenerator | undefined {
  const asksNothingElse = probes.every(({ lines, steps }) => lines.length === 2 && steps[1]?.role === "word");
  return asksNothingElse ? identifyGenerator(probes) : undefined;
}

/** What a `Player` types for a program that follows the handout. */
export function forecastGame(script: Script, generator: BoardGenerator): TypeAhead {
  const seeds = [script.seed, script.secondSeed ?? script.seed, RECOVERY_SEED];
  const lines = seeds.slice(0, seeds.findIndex((seed) => isValidSeed(seed.trim())) + 1);
  const words = script.words(generateBoard(Number(lines.at(-1)), generator));
  const replies = [...(script.replies ?? [])];
  for (const [index, word] of words.entries()) {
    const count = replies.findIndex((reply) => classifyReply(reply) !== "bad-reply") + 1;
    const typed = replies.splice(0, count || replies.length);
    if (count === 0 && index < words.length - 1) typed.push("y");
    else if (count === 0 && script.quits) typed.push("n");
    lines.push(word, ...typed);
    if (classifyReply(typed.at(-1) ?? "") !== "yes") break;
  }
  return { lines, end: "stop" };
}
