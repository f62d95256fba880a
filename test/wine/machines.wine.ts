// Ways in which Windows machines are set up. These have no twin on Linux, so a right program must simply pass.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { needJunitJar } from "../helpers/frameworks.js";
import { JAVA_CASES, JAVA_WORK, PYTHON_CASES, PYTHON_WORK, under } from "./courses.js";
import { WorkFolder, filesOf, JDK_FOLDER, PYTHON_FOLDER, windowsPath } from "./systems.js";

const PYTHON = { ...PYTHON_CASES, ...under("work", PYTHON_WORK) };
const JAVA = { ...JAVA_CASES, ...under("work", JAVA_WORK) };

async function expectToPass(folder: WorkFolder, env: Record<string, string>) {
  const { status, output, errors } = await folder.grade(["check", "work"], env);
  expect(status, output + errors).toBe(0);
}

/** Wine has no app execution aliases, so Node is made to refuse python.exe as it does one of those. */
const AS_ALIAS = `
const fs = require("node:fs");
const statSync = fs.statSync;
fs.statSync = (path, ...rest) => {
  const stats = statSync(path, ...rest);
  if (/python\\.exe$/i.test(path)) throw Object.assign(new Error("permission denied"), { code: "EACCES" });
  return stats;
};
require("node:module").syncBuiltinESMExports();
`;

test("Python is an app execution alias, behind one that only offers to install it", async () => {
  const folder = new WorkFolder("wine", {
    ...PYTHON,
    "alias.cjs": AS_ALIAS,
    "apps/python.bat": "@exit /b 9009\r\n",
  });
  await expectToPass(folder, {
    WINEPATH: `${folder.path("apps")};${windowsPath(PYTHON_FOLDER)}`,
    NODE_OPTIONS: `--require ${JSON.stringify(folder.path("alias.cjs"))}`,
  });
});

test("an active virtual environment comes before the launcher", async () => {
  const python = windowsPath(join(PYTHON_FOLDER, "python.exe"));
  const folder = new WorkFolder("wine", {
    ...PYTHON,
    "work/copy_words.py": `import only_here\nonly_here.greet()\n${PYTHON_WORK["copy_words.py"]}`,
    "env/Lib/site-packages/only_here.py": "def greet(): pass\n",
    "apps/py.bat": `@"${python}" %2 %3 %4 %5 %6\r\n`,
  });
  const create = `child_process.execFileSync(${JSON.stringify(python)}, ["-m", "venv", "--without-pip", "env"])`;
  expect(await folder.start(["-e", create]).ended).toMatchObject({ status: 0 });
  await expectToPass(folder, {
    WINEPATH: `${folder.path("env/Scripts")};${folder.path("apps")}`,
    VIRTUAL_ENV: folder.path("env"),
  });
});

test("an old Java runtime is first on PATH, and javac is a stub", async () => {
  const folder = new WorkFolder("wine", {
    ...JAVA,
    "old/java.bat": "@echo java.home = C:\\jre8 1>&2\r\n",
    "stubs/javac.bat": `@"${windowsPath(join(JDK_FOLDER, "bin/javac.exe"))}" %*\r\n`,
  });
  await expectToPass(folder, { WINEPATH: `${folder.path("old")};${folder.path("stubs")}`, JAVA_HOME: "" });
});

test("the JDK is in the user's folder, where Java cannot start: another is used, or the remedy is named", async () => {
  const folder = new WorkFolder("wine", JAVA);
  cpSync(JDK_FOLDER, join(folder.root, "jdk"), {
    recursive: true,
    filter: (path) => !path.endsWith("jmods"),
  });
  const env = { JAVA_HOME: folder.path("jdk") };
  expect(await folder.grade(["check", "work"], env)).toMatchObject({
    status: 2,
    errors: expect.stringContaining("Move the JDK"),
  });
  await expectToPass(folder, { ...env, WINEPATH: windowsPath(join(JDK_FOLDER, "bin")) });
});

test("TEMP is outside the user's folder", async (context) => {
  const folder = new WorkFolder("wine", {
    ...filesOf("docs/example/frameworks/cases/counter", "cases/counter"),
    ...filesOf("docs/example/frameworks/submissions/counter/ada-quill", "work"),
    "cases/counter/lib/junit.jar": needJunitJar(context),
    "temp.cjs": 'process.env.TEMP = "C:\\\\windows\\\\temp";',
  });
  // Wine sets TEMP itself, whatever it is given.
  await expectToPass(folder, { NODE_OPTIONS: `--require ${JSON.stringify(folder.path("temp.cjs"))}` });
});

test("a folder holds a file that Windows cannot open", async () => {
  const folder = new WorkFolder("wine", {
    ...PYTHON_CASES,
    ...under("class/ada", { ...PYTHON_WORK, "why?.txt": "" }),
  });
  expect(await folder.marks(["class"])).toMatchObject({ "copy/ada": { score: 10 } });
  expect(folder.read("reports/results.json")).toContain("has a name that Windows cannot open");
});

test("Java's line ends and numbers are the same in every region", async () => {
  const folder = new WorkFolder("wine", {
    "cases/price/assignment.yaml": "main: Price.java\n",
    "cases/price/cases.yaml": `cases:
  - { name: number, eval: Price.of(1234.5).strip(), expect: { value: "1,234.50" } }
  - { name: line, eval: Price.of(1).length(), expect: { value: 5 } }
`,
    "work/Price.java":
      'class Price { static String of(double sum) { return String.format("%,.2f%n", sum); } }',
  });
  // Wine takes its region from Linux's locale.
  await execa("localedef", ["-i", "de_DE", "-f", "UTF-8", join(folder.root, "de_DE.UTF-8")]);
  await expectToPass(folder, { LOCPATH: folder.root, LC_ALL: "de_DE.UTF-8" });
});
