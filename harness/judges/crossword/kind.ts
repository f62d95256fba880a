import * as z from "zod";
import { pythonStyleRules } from "../../languages/python/style-rules.js";
import { quoted } from "../../support/yaml/explain.js";
import { flag, listOrText, plain, text } from "../../support/yaml/fields.js";
import { clashesWithGenerate, type Dice, generateCases, generateKey } from "../generate.js";
import type { JudgeKind } from "../kind.js";
import type { CrosswordInput, CrosswordOptions } from "./input.js";
import { VOCABULARY } from "./vocabulary.js";

const word = text().superRefine((typed, context) => {
  if (/^[a-z]+$/i.test(typed)) return;
  const remedy = /\s/.test(typed) ? "Put commas between words." : "Use only the letters A to Z.";
  context.addIssue(`cannot be ${quoted(typed)}. ${remedy}`);
});

const caseKeys = {
  words: listOrText(z.array(word)).optional().describe("The list that `crossword` is called with."),
  generate: generateKey({ usual: 8, most: 100 }),
};

export const crosswordKind: JudgeKind<typeof caseKeys, CrosswordInput, CrosswordOptions> = {
  language: "python",
  model: "unused",
  codes: {
    failing: ["no-grid", "grid-size", "stray-word", "disconnected", "missed-word"],
    deducted: ["interface", "skip-message", "style", "paperwork"],
  },
  options: z.strictObject({
    allowReordering: flag.default(true).describe("Whether a program may take the words in another order."),
    style: plain(pythonStyleRules).prefault({}),
  }),
  caseKeys,
  mistakes(keys) {
    if (keys.words || keys.generate) return clashesWithGenerate(keys);
    return [
      { path: [], message: "This case has no words. Add `words: [apple, plate]` or `generate: {seed: 1}`." },
    ];
  },
  expand({ words = [], generate }) {
    if (generate) return generateCases(generate, (dice) => ({ words: drawWords(dice, generate.words) }));
    return { words: words.map((each) => each.toLowerCase()) };
  },
  async create(options) {
    const { crosswordJudge } = await import("./judge.js");
    return crosswordJudge(options);
  },
  async preview({ words }) {
    const { buildCrossword, printCrossword } = await import("../../../reference/crossword/builder.js");
    return `>>> crossword(${JSON.stringify(words).replaceAll(",", ", ")})\n${printCrossword(buildCrossword(words))}`;
  },
};

function drawWords(dice: Dice, count: number): string[] {
  const words = new Set<string>();
  while (words.size < count) words.add(dice.pick(VOCABULARY));
  return [...words];
}
