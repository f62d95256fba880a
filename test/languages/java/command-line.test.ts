import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { asArgument, inScratch } from "../../../harness/languages/java/command-line.js";
import { grade } from "../../helpers/cli.js";
import { folderWith } from "../../helpers/files.js";
import { pretendToBe } from "../../helpers/machine.js";

afterEach(() => void vi.unstubAllEnvs());

test.for([
  ["Łukasz/Temp", /^\.\.\/\.\.\/cache\/classes$/],
  ["Temp", /^\.\.\/gridmark-host-\w+\/classes$/],
] as const)(
  "on Windows, with %s for temporary files, an argument leaves out the user's name",
  async ([temp, form]) => {
    const root = folderWith({ "Łukasz/cache/classes/A.class": "code", [`${temp}/other`]: "" });
    vi.stubEnv("TMPDIR", join(root, temp));
    pretendToBe("win32");
    const argument = asArgument(join(root, "Łukasz/cache/classes"));
    expect(argument).toMatch(form);
    expect(await inScratch(async (cwd) => readFileSync(resolve(cwd, argument, "A.class"), "utf8"))).toBe(
      "code",
    );
  },
);

test("a damaged jar is named in full, though the locale lacks a letter of its path", async () => {
  const root = folderWith({
    "Łukasz/cases/lab/cases.yaml": "cases: [{ name: one, input: [] }]\n",
    "Łukasz/cases/lab/model/Lab.java": "class Lab { public static void main(String[] args) {} }",
    "Łukasz/cases/lab/lib/żółw.jar": "not a jar",
  });
  const { exitCode, stderr } = await grade(["preview", "lab"], {
    cwd: join(root, "Łukasz"),
    env: { LC_ALL: "C" },
  });
  expect(stderr).toContain("Łukasz/cases/lab/lib/żółw.jar cannot be read as a jar");
  expect(exitCode).toBe(2);
});
