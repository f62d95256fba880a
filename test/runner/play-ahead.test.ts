import { afterEach, expect, test, vi } from "vitest";
import { HostedProgram } from "../../harness/sandbox/hosted-program.js";
import { bundledAssignment, mark as markBundled, model } from "../helpers/marking.js";
import { assignment } from "../judges/general/marking.js";

afterEach(() => vi.restoreAllMocks());

/** The runs that are made from now on: how many alone, and the requests of each batch. */
function watchRuns() {
  const [alone, batched] = [
    vi.spyOn(HostedProgram.prototype, "run"),
    vi.spyOn(HostedProgram.prototype, "runBatch"),
  ];
  return {
    alone: () => alone.mock.calls.length,
    batches: () =>
      batched.mock.calls.map(([tasks]) => tasks.map(({ typeAhead }) => typeAhead.lines.join("+"))),
  };
}

const ADDS = "a = int(input())\nb = int(input())\nprint(a + b)\n";
const mark = assignment(ADDS, [
  ["1", "2"],
  { input: ["5", "6"], hidden: true },
  ["3", "4"],
  { input: ["7", "8"], hidden: true },
]);
await mark(ADDS);

test("public cases share one batch, and hidden cases the next", async () => {
  const runs = watchRuns();
  expect((await mark(ADDS)).summary).toBe("pass pass pass pass");
  expect([runs.alone(), runs.batches()]).toEqual([
    0,
    [
      ["1+2", "3+4"],
      ["5+6", "7+8"],
    ],
  ]);
});

test("a program that needs other typing than was forecast is played alone, and wastes one batch", async () => {
  const runs = watchRuns();
  expect((await mark(`${ADDS}input("Press Enter to close")`)).summary).toBe("pass pass pass pass +format");
  expect([runs.alone(), runs.batches().length]).toEqual([4, 1]);
});

test("a run that is too slow for a batch gets its whole limit", async () => {
  const slow = `import time\n${ADDS}end = time.process_time() + 0.6\nwhile a == 3 and time.process_time() < end: pass`;
  expect(await mark(slow)).toMatchObject({ summary: "pass pass pass pass", notes: [] });
});

test("a hang costs only its own case", async () => {
  expect((await mark(`${ADDS}while a == 1: pass`)).summary).toBe("timeout pass pass pass");
});

test("a program whose fork reads the first line gets each line once", async () => {
  const forks = `import os
out, into = os.pipe()
if os.fork() == 0:
    os.write(into, input().encode())
    os._exit(0)
os.wait()
print(int(os.read(out, 9)) + int(input()))`;
  expect((await mark(forks)).summary).toBe("pass pass pass pass");
});

test("every game with the word search's model is forecast, so only the three probes are played alone", async () => {
  const wordSearch = await bundledAssignment("wordsearch");
  const runs = watchRuns();
  await markBundled(wordSearch, model("wordsearch"));
  expect(runs.alone()).toBe(3);
  expect(runs.batches().flat().length).toBeGreaterThan(wordSearch.cases.length);
});
