import { join } from "node:path";
import { execa } from "execa";
import { afterAll, describe, expect, test, vi } from "vitest";
import { findPython } from "../../harness/languages/python/find-python.js";
import { pythonVersions } from "../../harness/languages/python/versions.js";
import { assignmentFrom, LAB, mistakesIn } from "../config/loading.js";
import { grade } from "../helpers/cli.js";
import { resultsIn } from "../helpers/course.js";
import { folderWith } from "../helpers/files.js";
import { needNewJdk, needOldJdk } from "../helpers/jdks.js";
import { need } from "../helpers/machine.js";
import { mark } from "../helpers/marking.js";
import { host, javaMain } from "../helpers/programs.js";

afterAll(() => void vi.unstubAllEnvs());

const CASES = 'cases:\n  - { name: one, input: ["a"] }\n';
const ECHO = javaMain("System.out.println(new Scanner(System.in).nextLine());")["Main.java"];
const stating = (version: string) => ({ "lab/assignment.yaml": `languageVersion: ${version}` });
const JAVA_LAB = { "lab/model/Main.java": ECHO, "lab/cases.yaml": CASES };

test.each([
  ["3.10", LAB, "3.10"],
  ["Python 3.12.4", LAB, "3.12"],
  ["21", JAVA_LAB, "21"],
  ["JDK 17.0.15", JAVA_LAB, "17"],
  ["1.8", JAVA_LAB, "8"],
])("`languageVersion: %s` is read", async (typed, lab, languageVersion) => {
  expect(await assignmentFrom({ ...lab, ...stating(typed) })).toMatchObject({ languageVersion });
});

test.each([
  ["3", LAB],
  ["3.7", LAB],
  ["3.10+", LAB],
  ["3.12", JAVA_LAB],
  ["7", JAVA_LAB],
])("`languageVersion: %s` is a mistake", async (typed, lab) => {
  expect(await mistakesIn({ ...lab, ...stating(typed) })).toEqual([
    expect.stringMatching(/^lab\/assignment\.yaml:1: .* is not a version of \w+ that can be marked/),
  ]);
});

describe("Java", () => {
  const NEWER = {
    compact: "void main() {\nSystem.out.println(new Scanner(System.in).nextLine()); }",
    io: javaMain("IO.println(IO.readln());")["Main.java"],
    module: `\nimport module java.base; ${ECHO}`,
    instance: ECHO.replace(/public static (void main)\(String\[] args\)/, "\n$1()"),
  };
  const courseWith = (staffFiles: Record<string, string>, programs: Record<string, string>) =>
    folderWith(
      Object.fromEntries([
        ...Object.entries({ ...JAVA_LAB, ...staffFiles }).map(([path, text]) => [`cases/${path}`, text]),
        ...Object.entries(programs).map(([student, text]) => [`class/${student}/Main.java`, text]),
      ]),
    );
  async function markClass(cwd: string, home: string) {
    const { stderr } = await grade(["class"], { cwd, env: { JAVA_HOME: home } });
    const { results } = resultsIn(join(cwd, "reports"));
    return { stderr, ...Object.fromEntries(results.map((each) => [each.student, each])) };
  }
  const waits = (cause: RegExp) => ({
    needsReview: true,
    cases: [{ passed: false }],
    faults: [{ pointsLost: 0, example: { unsure: true, message: expect.stringMatching(cause) } }],
  });

  test("on an older JDK, work for Java 25 goes to a person with the cause", async (context) => {
    const programs = { ...NEWER, typo: ECHO.replace("println", "printline") };
    expect(await markClass(courseWith({}, programs), needOldJdk(context).home)).toMatchObject({
      compact: waits(/line 1 of Main\.java.* outside any class\. That needs Java 25.*JAVA_HOME/),
      io: waits(/line 2 of Main\.java.* the class `IO`/),
      module: waits(/line 2 of Main\.java.* `import module`/),
      instance: {
        cases: [{ passed: true }],
        notes: [{ needsReview: true, text: expect.stringMatching(/`main` method .* needs Java 25/) }],
      },
      typo: { faults: [{ code: "does-not-build" }] },
    });
  });

  test("a JDK older than the stated one warns, and marks only what it can build", async (context) => {
    const cwd = courseWith(stating("25"), { io: NEWER.io, instance: NEWER.instance });
    expect(await markClass(cwd, needOldJdk(context).home)).toMatchObject({
      stderr: expect.stringMatching(/lab: The assignment is for Java 25, but this computer has Java \d+\./),
      io: waits(/is for Java 25/),
      instance: { cases: [{ passed: true }], needsReview: false },
    });
  });

  test("a model solution that is too new for the JDK says so", async (context) => {
    const cwd = courseWith({ "lab/model/Main.java": NEWER.io }, { ada: ECHO });
    const { stderr } = await grade(["class"], { cwd, env: { JAVA_HOME: needOldJdk(context).home } });
    expect(stderr).toMatch(/the model solution does not build here\..*That needs Java 25/);
  });

  test("a newer JDK refuses what the stated version lacks", async (context) => {
    vi.stubEnv("JAVA_HOME", needNewJdk(context).home);
    const problemsOf = async (languageVersion: string, text: string) =>
      (await host("java", { "Main.java": text }, { order: { languageVersion } })).facts.problems;
    const first = javaMain("System.out.println(new ArrayList<>(List.of(1)).getFirst());")["Main.java"];
    for (const text of [...Object.values(NEWER), first]) {
      expect(await problemsOf("17", text)).toMatchObject([
        { message: expect.stringMatching(/needs Java 2[15], but this was compiled for Java 17/) },
      ]);
    }
    expect(await problemsOf("21", first)).toEqual([]);
  });

  test("chance is still scripted in a program that is compiled for Java 8", async () => {
    const program = await host("java", javaMain("System.out.print(new Random().nextInt(1000));"), {
      order: { languageVersion: "8" },
    });
    const options = { draws: [{ value: 700, from: 0, to: 999 }] };
    expect((await program.request({ kind: "converse", options })).output).toBe("700");
  });

  test("the student pack carries the version, so a newer JDK does not call IO ready", async (context) => {
    const env = { JAVA_HOME: needNewJdk(context).home };
    const cwd = courseWith(stating("17"), { ada: NEWER.io });
    await grade(["export", "students"], { cwd, env });
    const command = ["reports/gridmark-check/grade.js", "check", "class/ada"];
    const { stdout, exitCode } = await execa(process.execPath, command, { cwd, env, reject: false });
    expect(stdout.replace(/\s+/g, " ")).toContain("the class IO needs Java 25");
    expect(exitCode).toBe(1);
  });
});

describe("Python", async () => {
  const installed = pythonVersions.of(await findPython());
  const minor = Number(installed.split(".")[1]);
  const NEXT = `3.${minor + 1}`;

  test("a newer one refuses newer syntax, in an imported file too", async (context) => {
    need(context, "Python 3.10 or newer", minor >= 10);
    const lab = await assignmentFrom({ ...LAB, ...stating("3.9") });
    const files = { "echo.py": "import aid\nprint(input())", "aid.py": "\nmatch 1:\n  case _: pass\n" };
    expect((await mark(lab, files)).findings).toMatchObject([
      {
        code: "does-not-build",
        message: expect.stringMatching(/aid\.py.*Pattern matching.*for Python 3\.9/),
      },
    ]);
    expect((await mark(lab, { "echo.py": 'print(f"{input("")}")' })).codes).toEqual(["does-not-build"]);
    expect((await mark(lab, { "echo.py": 'print(f"{input()!s:>{1}}")' })).codes).toEqual([]);
  });

  test("under another version, only errors that it could explain go to a person", async () => {
    const lab = await assignmentFrom({ ...LAB, ...stating(NEXT) });
    const marked = (source: string) => mark(lab, { "echo.py": source });
    expect((await marked("print(input()) $")).findings).toMatchObject([
      { code: "set-up-error", unsure: true },
    ]);
    expect(await marked("print(input().newer())")).toMatchObject({ codes: ["crash"], needsReview: true });
    expect(await marked("print(int(input()))")).toMatchObject({ codes: ["crash"], needsReview: false });
  });

  test("the self-check warns of another version, and not of the same one", async () => {
    const check = async (version: string) => {
      const cwd = folderWith({ ...LAB, ...stating(version), "work/echo.py": "print(input())" });
      return (await grade(["check", "work", "--cases", "lab"], { cwd })).stdout;
    };
    expect(await check(NEXT)).toContain(`is for Python ${NEXT}, but this computer has Python ${installed}.`);
    expect(await check(installed)).not.toContain("Warning");
  });
});
