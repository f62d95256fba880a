import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { packagePath } from "../../harness/support/package.js";
import { loadAssignments } from "../../harness/workflows/load-assignments.js";
import { grade } from "../helpers/cli.js";
import { folderWith } from "../helpers/files.js";

describe("grade init", () => {
  it.each(["python", "java"])(
    "starts a %s assignment that previews, verifies and marks",
    async (language) => {
      const cwd = folderWith();
      const started = await grade(["init", "lab-3", "--language", language], { cwd });
      expect(started.exitCode).toBe(0);
      expect(started.stdout).toContain("instead of the bundled assignments");

      const preview = await grade(["preview", "lab-3", "one", "score"], { cwd });
      expect(preview.stdout).toContain("Score (or done): ‹70›\nScore (or done): ‹done›\nAverage: 70.0");
      expect(await grade(["verify", "lab-3"], { cwd })).toMatchObject({ exitCode: 0 });

      cpSync(join(cwd, "cases/lab-3/model"), join(cwd, "submissions/ada"), { recursive: true });
      expect(await grade(["submissions"], { cwd })).toMatchObject({ exitCode: 0 });
      expect(JSON.parse(readFileSync(join(cwd, "reports/results.json"), "utf8")).results).toMatchObject([
        { assignment: "lab-3", student: "ada", score: 10, outOf: 10 },
      ]);
    },
  );

  it("copies a bundled assignment, and points every file at a schema that is there", async () => {
    const cases = folderWith();
    await grade(["init", "wordsearch", "--cases", cases]);
    const [copy] = await loadAssignments(cases);
    const [bundled] = await loadAssignments(packagePath("cases"), "wordsearch");
    expect(copy!.cases.map(({ input }) => input)).toEqual(bundled!.cases.map(({ input }) => input));
    for (const file of [join(copy!.folder, "assignment.yaml"), ...copy!.cases.map((each) => each.file)]) {
      const schema = /^# yaml-language-server: \$schema=(.+)/.exec(readFileSync(file, "utf8"))![1]!;
      expect(existsSync(join(dirname(file), schema)), file).toBe(true);
    }
  });

  it.each([
    [["lab"], "already exists"],
    [["../up"], "cannot be an assignment's id"],
    [["crossword", "--language", "java"], "bundled python assignment"],
    [["new", "--cases", "cases/lab"], "one assignment's folder"],
    [["new", "--cases", "cases/lab/assignment.yaml"], "Nothing can be written here"],
  ])("refuses %j and changes nothing", async (args, words) => {
    const cwd = folderWith({ "cases/lab/assignment.yaml": "title: Mine" });
    expect(await grade(["init", ...args], { cwd })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(words),
    });
    expect(readdirSync(cwd, { recursive: true })).toHaveLength(3);
    expect(readFileSync(join(cwd, "cases/lab/assignment.yaml"), "utf8")).toBe("title: Mine");
  });
});
