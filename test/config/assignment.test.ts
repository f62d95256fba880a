import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { loadAssignments } from "../../harness/workflows/load-assignments.js";
import { folderWith } from "../helpers/files.js";
import { LAB, mistakesIn, ONE_CASE, assignmentFrom } from "./loading.js";

const lab = (yaml: string, more = {}) => ({ ...LAB, "lab/assignment.yaml": yaml, ...more });

describe("assignment.yaml", () => {
  it("is not needed beside a model solution", async () => {
    expect(await assignmentFrom(LAB)).toMatchObject({
      id: "lab",
      title: "Lab",
      judge: "transcript",
      language: "python",
      main: "echo.py",
      total: 10,
      parts: [{ id: "program", expected: ["echo.py"] }],
      options: { spacing: "trim", ignoreCase: false, prompts: "format" },
      limits: { cpuSeconds: 2, memoryMb: 512, outputKb: 1024 },
      lateness: { graceMinutes: 0, percentPerDay: 0 },
    });
  });

  it("finds a Java model's main class", async () => {
    const assignment = await assignmentFrom({
      "j/model/Account.java": "class Account {}",
      "j/model/Bank.java": "class Bank { public static void main(String[] a) {} }",
      "j/a.yaml": "- {name: a, input: []}",
    });
    expect(assignment).toMatchObject({
      language: "java",
      main: "Bank",
      parts: [{ expected: ["Bank.java"] }],
    });
  });

  it("does not expect students to call their file model.py", async () => {
    const files = { "lab/model.py": "", "lab/a.yaml": "- {name: a, input: []}" };
    expect(await mistakesIn(files)).toEqual([expect.stringContaining("`main` is missing")]);
    expect((await assignmentFrom({ ...files, "lab/assignment.yaml": "main: hello" })).main).toBe("hello.py");
  });

  it("takes what it leaves out from the bundled assignment of its judge", async () => {
    const bundled = await assignmentFrom({ "WordSearch/a.yaml": ONE_CASE });
    expect(bundled).toMatchObject({ id: "wordsearch", total: 100, zeroFor: ["no-recursion"] });
    const own = await assignmentFrom({
      "a4/assignment.yml": "judge: wordsearch\ntotal: 10\nmain: Game.java\nlateness: {percentPerDay: 5%}",
      "a4/a.yaml": ONE_CASE,
    });
    expect(own.lateness).toEqual({ graceMinutes: 0, percentPerDay: 5, cutOffDays: 7 });
    expect(own.rubric.find(({ id }) => id === "pseudocode")!.points).toBe(4);
    expect(own.parts[0]!.expected).toEqual(["Game.java", "WordSearch.java"]);
  });

  it("can lift the bundled cut-off", async () => {
    const files = {
      "wordsearch/assignment.yaml": "lateness: {cutOffDays: never}",
      "wordsearch/a.yaml": ONE_CASE,
    };
    expect((await assignmentFrom(files)).lateness).not.toHaveProperty("cutOffDays");
  });

  it("infers the total, ids, names and how each criterion is earned", async () => {
    const rubric = `rubric:
      - { id: wording, points: 0.1, deductions: { format: 0.1 } }
      - { name: Right answers, points: 0.2 }
      - { id: edge-cases, points: 2 }
      - { id: essay, points: 3 }
      - { id: spare, points: 1, from: checks }`;
    const assignment = await assignmentFrom(
      lab(rubric, { "lab/e.yaml": "- {name: e, input: [], criterion: edge-cases}" }),
    );
    expect(assignment.total).toBe(6.3);
    expect(assignment.rubric.map(({ id, name, from }) => [id, name, from])).toEqual([
      ["wording", "Wording", "checks"],
      ["right-answers", "Right answers", "cases"],
      ["edge-cases", "Edge cases", "cases"],
      ["essay", "Essay", "staff"],
      ["spare", "Spare", "checks"],
    ]);
    expect(assignment.cases.map(({ criterion }) => criterion)).toEqual(["right-answers", "edge-cases"]);
  });

  it.each([
    ["2026-10-05 23:59", "2026-10-05T23:59:00"],
    ["2026/10/05 23:59", "2026-10-05T23:59:00"],
    ["2026-10-5 9:05:07", "2026-10-05T09:05:07"],
    ["2026-10-05 11:59 PM", "2026-10-05T23:59:00"],
    ["2026-10-05 12:00am", "2026-10-05T00:00:00"],
    ["2026-10-05T23:59:00Z", "2026-10-05T23:59:00Z"],
    ["2026-10-05 23:59 -0400", "2026-10-05T23:59:00-04:00"],
  ])("reads the due time %s", async (typed, due) => {
    const { lateness } = await assignmentFrom(lab(`lateness:\n  due: ${typed}\n  zone: America/Toronto`));
    expect(lateness).toMatchObject({ due, zone: "America/Toronto" });
  });

  it.each([
    ["titel: A", 1, "Did you mean `title`?"],
    ["judge: transcrpt", 1, "Did you mean `transcript`?"],
    ["judge: ./gone.mjs", 1, "no judge module"],
    ["language: pyhton", 1, "Did you mean `python`?"],
    ["language: java", 1, "no java source file"],
    ["main: Echo.java", 1, "not a python file"],
    ["model: modle", 1, "Did you mean `model`?"],
    ["title: A\ntotal: 10\nrubric: [{id: a, points: 9}]", 2, "add up to 9, but `total` is 10"],
    ["rubric:\n- {id: a, points: 1}\n- {id: a, points: 1}", 3, "Two criteria"],
    ["rubric:\n- {id: a, points: 1, from: staff}", 1, "No criterion is earned from cases"],
    ["rubric:\n- {id: a, points: 0}", 1, "no points"],
    ["rubric:\n- {id: a}", 2, "`points` is missing"],
    ["rubric:\n- {id: a, points: 1, deductions: {fromat: 1}}", 2, "Did you mean `format`?"],
    ["rubric:\n- {id: a, points: 1, deductions: {crash: 1}}", 2, "fails a case"],
    ["zeroFor: [timout]", 1, "Did you mean `timeout`?"],
    ["parts: [{id: essay}]", 1, "No file can match"],
    ["limits:\n  cpu: 3", 2, "Did you mean `cpuSeconds`?"],
    ["options:\n  ignore_case: true", 2, "Did you mean `ignoreCase`?"],
    ["options:\n  tolerance: -1", 2, "at least 0"],
    ["lateness:\n  due: 2026-10-05", 2, "`2026-10-05 23:59`"],
    ["lateness:\n  due: 2026-02-30 10:00", 2, "a real date"],
    ["lateness:\n  due: 05/10/2026 10:00", 2, "year first"],
    ["lateness:\n  zone: America/Torono", 2, "Did you mean `America/Toronto`?"],
    ["lateness:\n  zone: EST", 2, "region and city"],
    ["lateness:\n  percentPerDay: 110", 2, "at most 100"],
    ["title: A\nrubric: [", 2, "not valid YAML"],
  ])("explains %j", async (yaml, line, words) => {
    const mistakes = await mistakesIn(lab(yaml));
    expect(mistakes).toEqual([expect.stringContaining(words)]);
    expect(mistakes[0]).toMatch(new RegExp(`^lab/assignment.yaml:${line}: `));
  });

  it("checks the rubric and the cases even if other keys are wrong", async () => {
    const files = lab("titel: A\ntotal: 3\nrubric: [{id: a, points: 2}]", {
      "lab/z.yaml": "- {name: z, imput: []}",
    });
    expect((await mistakesIn(files)).map((line) => line.split(": ")[0])).toEqual([
      "lab/assignment.yaml:1",
      "lab/assignment.yaml:2",
      "lab/z.yaml:1",
    ]);
  });

  it("checks style rules", async () => {
    const files = {
      "crossword/assignment.yaml": "options:\n  style: {maxLineLenght: 80}",
      "crossword/a.yaml": ONE_CASE,
    };
    expect(await mistakesIn(files)).toEqual([
      "crossword/assignment.yaml:2: Unknown key `maxLineLenght`. Did you mean `maxLineLength`?",
    ]);
  });

  it("refuses an assignment without cases, or without a model", async () => {
    expect(await mistakesIn({ "crossword/a.yaml": "cases: []" })).toEqual([
      expect.stringContaining("has no cases"),
    ]);
    expect(await mistakesIn({ "lab/a.yaml": "- {name: a, input: []}" })).toEqual([
      expect.stringContaining("no model solution"),
    ]);
  });
});

describe("the cases folder", () => {
  const files = { ...LAB, "crossword/a.yaml": ONE_CASE, "notes/todo.txt": "" };
  const ids = async (folder: string, only?: string) =>
    (await loadAssignments(folder, only)).map(({ id }) => id);

  it("holds several assignments, or is one", async () => {
    const folder = folderWith(files);
    expect(await ids(folder)).toEqual(["crossword", "lab"]);
    expect(await ids(join(folder, "lab"))).toEqual(["lab"]);
    expect(await ids(join(folder, "crossword"))).toEqual(["crossword"]);
  });

  it("loads the one asked for, whatever state the others are in", async () => {
    expect(await ids(folderWith({ ...files, "crossword/b.yaml": "]" }), "LAB")).toEqual(["lab"]);
  });

  it("explains an id that is not there", async () => {
    expect(await mistakesIn(files, "crosword")).toEqual([
      expect.stringContaining("Did you mean `crossword`?"),
    ]);
    expect(await mistakesIn(files, "wordsearch")).toEqual([
      expect.stringContaining("`grade init wordsearch`"),
    ]);
  });

  it("explains a folder that is missing or empty", async () => {
    await expect(loadAssignments(join(folderWith(), "gone"))).rejects.toThrow("no such folder");
    await expect(loadAssignments(folderWith())).rejects.toThrow("holds no assignment");
  });
});
