import { describe, expect, it } from "vitest";
import { VOCABULARY } from "../../harness/judges/crossword/vocabulary.js";
import { isValidSeed } from "../../reference/wordsearch/board.js";
import { assignmentFrom } from "../config/loading.js";

const generated = async (id: string, keys: string) =>
  (await assignmentFrom({ [`${id}/a.yaml`]: `- {name: mix, weight: 2, generate: {${keys}}}` })).cases;

describe("generated cases", () => {
  it("are numbered, and the same on every machine", async () => {
    expect(await generated("crossword", "seed: 1, count: 2, words: 3")).toMatchObject([
      { name: "mix 1", weight: 2, input: { words: ["husky", "bronze", "ferry"] } },
      { name: "mix 2", weight: 2, input: { words: ["curtain", "mountain", "penguin"] } },
    ]);
  });

  it("stay as they are when the count grows, and change with the seed", async () => {
    const inputs = async (keys: string) => (await generated("crossword", keys)).map(({ input }) => input);
    const two = await inputs("seed: a, count: 2");
    expect((await inputs("seed: a, count: 5")).slice(0, 2)).toEqual(two);
    expect(await inputs("seed: b, count: 2")).not.toEqual(two);
  });

  it("repeat no word in a crossword", async () => {
    const [only] = await generated("crossword", "seed: 1, words: 100");
    expect(new Set(only!.input.words as string[]).size).toBe(100);
  });

  it("give each word search a valid seed, and both present and absent words", async () => {
    const cases = await generated("wordsearch", "seed: 1, count: 50, words: 2");
    expect(cases).toHaveLength(50);
    for (const { input } of cases) {
      expect(isValidSeed(input.seed as string)).toBe(true);
      expect(input).toMatchObject({
        separateGames: true,
        words: [
          { kind: expect.stringMatching(/path|north|south|east|west/) },
          { kind: expect.stringMatching(/wrong-last-letter|not-adjacent|reuses-later-cell/) },
        ],
      });
    }
  });
});

describe("the crossword vocabulary", () => {
  it("has a few hundred words of 3 to 9 letters, none inside another", () => {
    expect(VOCABULARY.length).toBeGreaterThan(250);
    expect(VOCABULARY.filter((word) => !/^[a-z]{3,9}$/.test(word))).toEqual([]);
    expect(
      VOCABULARY.filter((word, i) => VOCABULARY.some((other, j) => i !== j && other.includes(word))),
    ).toEqual([]);
  });

  it("has no word that shows up inside a message or a heading", () => {
    const messages = `no matching letter, illegal adjacencies, reaches outside grid. could not place word, skipped:
      too long, does not fit the board. test list crossword puzzle result error output intersection overlaps edge`;
    expect(VOCABULARY.filter((word) => messages.includes(word))).toEqual([]);
  });
});
