import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { TimeoutPolicy } from "../../harness/runner/timeout-policy.js";
import { folderWith } from "../helpers/files.js";
import { bundledAssignment, mark, model, withCases } from "../helpers/marking.js";

const crossword = await bundledAssignment("crossword");
const wordsearch = await bundledAssignment("wordsearch");

test.each([
  {
    assignment: withCases(crossword, "one word", "two words cross the first", "the top edge"),
    files: model(
      "crossword",
      [
        "    grid = {}\n",
        "    import sys, threading\n    threading.Thread(target=threading.Event().wait, daemon=True).start()\n",
      ],
      ["def crossword(L):", "grid = {}\ndef crossword(L):"],
      ["    show(grid)\n", "    show(grid)\n    sys.stdout.close()\n    sys.exit(0)\n"],
      ["0 <= row < SIZE", "0 < row < SIZE"],
    ),
    verdict: ["missed-word"],
  },
  {
    assignment: withCases(wordsearch, "goes east", "goes north", "ends on n", "takes capital Y and N"),
    files: model(
      "wordsearch",
      ["new Random(seed)", "new Random(seed + games++)"],
      ["/** The letters. */", "static int games;"],
      [
        "int seed = -1;",
        "int seed = -1; Thread idle = new Thread(java.util.concurrent.locks.LockSupport::park); idle.setDaemon(true); idle.start();",
      ],
      [
        '"Terminating ...");',
        '"Terminating ..."); keys.close(); System.out.close(); Runtime.getRuntime().halt(0);',
      ],
      ["{-1, 0}, ", ""],
    ),
    verdict: ["false-missing"],
  },
])(
  "--fresh agrees with the warm host on static state, threads, closed streams and exits: $assignment.id",
  async ({ assignment, files, verdict }) => {
    const warm = await mark(assignment, files, {});
    expect(warm.verdict).toEqual(verdict);
    expect(await mark(assignment, files, { fresh: true })).toEqual(warm);
  },
);

test("shortens the limit after three time-outs, and says so", async () => {
  const assignment = {
    ...crossword,
    cases: crossword.cases.slice(0, 5),
    limits: { ...crossword.limits, cpuSeconds: 0.5 },
  };
  const { findings, notes } = await mark(
    assignment,
    model("crossword", ["    show(grid)\n", "    while True: pass\n"]),
  );
  const limits = findings.flatMap(({ code, message }) =>
    code === "timeout" ? [/than ([\d.]+) s/.exec(message)![1]] : [],
  );
  expect(limits).toEqual(["0.5", "0.5", "0.2", "0.2", "0.2"]); // The probe was the first of the three.
  expect(notes.map(({ text }) => text)).toContainEqual(expect.stringContaining("shorter time limit"));
});

test("allows a program that always hangs under 12 s in all, however many cases there are", () => {
  const timeouts = new TimeoutPolicy(crossword.limits);
  let allowed = 0;
  for (let run = 0; run < 500 && !timeouts.hasGivenUp; run++) {
    allowed += timeouts.limits.cpuSeconds;
    timeouts.record("timeout");
  }
  expect(allowed).toBeLessThan(12);
  expect(timeouts.notes().at(-1)).toMatchObject({ needsReview: true });
});

test("keeps the report of a flood of bad bytes small", async () => {
  const files = model("crossword", [
    "    show(grid)\n",
    "    while True: __import__('os').write(1, b'\\xff\\x00\\x1b[2J' * 999)\n",
  ]);
  const score = await mark(withCases(crossword, "one word"), files);
  expect(score.verdict).toEqual(["output-limit"]);
  expect(JSON.stringify(score).length).toBeLessThan(20_000);
});

test.each([[{}], [{ "a2.py": "  \n" }], [{ "notes.docx": "x" }]])(
  "asks a person when there is no program: %j",
  async (files) => {
    expect(await mark(crossword, files)).toMatchObject({
      codes: ["no-program"],
      score: 0,
      needsReview: true,
    });
  },
);

test("tries again when a host is killed, and takes only a death that recurs for a crash", async () => {
  const marker = join(folderWith(), "killed");
  const dies = (condition: string) =>
    model("crossword", [
      "    show(grid)\n",
      `    import os\n    if L == ["pencil"] and ${condition}:\n        open(${JSON.stringify(marker)}, "w").close()\n        os.kill(os.getpid(), 9)\n    show(grid)\n`,
    ]);
  const assignment = withCases(crossword, "one word");
  expect(
    (await mark(assignment, dies(`not os.path.exists(${JSON.stringify(marker)})`), { sandbox: "off" }))
      .verdict,
  ).toEqual([]);
  expect(existsSync(marker)).toBe(true);
  expect((await mark(assignment, dies("True"), { sandbox: "off" })).verdict).toEqual(["crash"]);
});

test("plays a game that runs in a thread of its own", async () => {
  const files = model("wordsearch", [
    "public static void main(String[] args) {",
    "public static void main(String[] args) { new Thread(WordSearchTest::play).start(); }\nstatic void play() {",
  ]);
  expect((await mark(wordsearch, files)).verdict).toEqual([]);
});
