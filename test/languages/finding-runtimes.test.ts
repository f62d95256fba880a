import { chmodSync, realpathSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { execa } from "execa";
import { afterEach, expect, test, vi } from "vitest";
import { findJdk, jdkTool } from "../../harness/languages/java/find-jdk.js";
import { findPython } from "../../harness/languages/python/find-python.js";
import { grade } from "../helpers/cli.js";
import { folderWith, writeFiles } from "../helpers/files.js";

// Only Windows has app execution aliases. A file in a folder of this name is refused as they are.
vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  const statSync = (path: string) => {
    const stats = fs.statSync(path);
    if (path.includes("WindowsApps")) throw Object.assign(new Error("permission denied"), { code: "EACCES" });
    return stats;
  };
  return { ...fs, statSync };
});

const [python, jdk] = await Promise.all([findPython(), findJdk()]);
afterEach(() => void vi.unstubAllEnvs());

/** Makes these shell scripts the only commands, with their folders on PATH in this order. */
function onlyCommands(scripts: Record<string, string>) {
  const root = folderWith();
  for (const [path, body] of Object.entries(scripts)) {
    writeFiles(root, { [path]: `#!/bin/sh\n${body}\n` });
    chmodSync(join(root, path), 0o755);
  }
  vi.stubEnv(
    "PATH",
    Object.keys(scripts)
      .map((path) => dirname(join(root, path)))
      .join(delimiter),
  );
  vi.stubEnv("GRIDMARK_PYTHON", "");
  vi.stubEnv("JAVA_HOME", "");
}

const forwardTo = (file: string) => `exec "${file}" "$@"`;

test("a Python that cannot be described is found by running it", async () => {
  onlyCommands({ "WindowsApps/python3": `echo A launcher speaks first; ${forwardTo(python.executable)}` });
  expect(await findPython()).toMatchObject({ executable: python.executable, version: python.version });
});

test("a stand-in for Python is no Python, and hides none", async () => {
  onlyCommands({ "WindowsApps/python3": "exit 49" });
  await expect(findPython()).rejects.toThrow("was not found");
  onlyCommands({ "WindowsApps/python3": "exit 49", "real/python3": forwardTo(python.executable) });
  expect((await findPython()).executable).toBe(python.executable);
});

test("an old Java runtime first on PATH does not hide a JDK whose javac is a stub", async () => {
  const old = "echo '    java.home = /opt/jre8' >&2";
  onlyCommands({ "jre/java": old, "old-jdk/javac": old });
  await expect(findJdk()).rejects.toThrow("was not found");
  onlyCommands({
    "jre/java": old,
    "old-jdk/javac": old,
    "stubs/javac": forwardTo(jdkTool(jdk.home, "javac")),
  });
  expect((await findJdk()).home).toBe(jdk.home);
});

test("JAVA_HOME may be in quotes", async () => {
  onlyCommands({});
  vi.stubEnv("JAVA_HOME", `"${jdk.home}"`);
  expect((await findJdk()).home).toBe(jdk.home);
});

/** Puts a module where `pip install --user` would, for a new user, and gives that folder. */
async function installForUser(name: string, text: string) {
  vi.stubEnv("GRIDMARK_PYTHON", python.executable);
  vi.stubEnv("PYTHONNOUSERSITE", "");
  vi.stubEnv("PYTHONUSERBASE", realpathSync(folderWith()));
  const { stdout } = await execa(python.executable, ["-c", "import site; print(site.getusersitepackages())"]);
  writeFiles(stdout, { [name]: text });
  return stdout;
}

test("the self-check sees a package from `pip install --user`, as does a Python that the program starts", async () => {
  await installForUser("mine.py", "WORD = 'found'\n");
  const cwd = folderWith({
    "cases/lab/assignment.yaml": "main: lab.py\n",
    "cases/lab/cases.yaml": "cases: [{ name: one, input: [], expect: { contains: found found } }]\n",
    "work/lab.py": `import mine, subprocess, sys
print(mine.WORD, subprocess.check_output([sys.executable, "-c", "import mine; print(mine.WORD)"], text=True))`,
  });
  const { exitCode, stdout, stderr } = await grade(["check", "work"], { cwd });
  expect(exitCode, stdout + stderr).toBe(0);
});

test("the user's packages are left out where Python leaves them out", async () => {
  const own = await installForUser("mine.py", "");
  expect((await findPython()).packages[0]).toBe(own);

  const environment = folderWith({ "bin/activate": "" });
  symlinkSync(python.executable, join(environment, "bin/python"));
  vi.stubEnv("GRIDMARK_PYTHON", join(environment, "bin/python"));
  for (const isOpen of [false, true]) {
    const settings = `home = ${dirname(python.executable)}\ninclude-system-site-packages = ${isOpen}\n`;
    writeFiles(environment, { "pyvenv.cfg": settings });
    expect((await findPython()).packages.includes(own)).toBe(isOpen);
  }
  vi.stubEnv("PYTHONNOUSERSITE", "1");
  expect((await findPython()).packages).not.toContain(own);
});
