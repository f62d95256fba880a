import { join } from "node:path";
import { expect, test } from "vitest";
import { workingFolder } from "../../harness/languages/java/working-folder.js";
import { readContent } from "../../harness/runner/read-work.js";
import type { BuildOrder } from "../../harness/sandbox/toolchain.js";
import { unportablePaths, windowsName } from "../../harness/support/safe-name.js";
import { loadAssignments } from "../../harness/workflows/load-assignments.js";
import { grade } from "../helpers/cli.js";
import { folderWith } from "../helpers/files.js";
import { pretendToBe } from "../helpers/machine.js";

const REFUSED = [
  "why?.txt",
  "a:b",
  'a"',
  "a\\b",
  "a\tb",
  "end.",
  "end ",
  "aux.txt",
  "CON",
  "nul .a.b",
  "com¹",
  "conin$",
];

test("a name that Windows refuses is changed to one that it allows, and no other is", () => {
  const allowed = ["auxiliary.txt", "my.aux", "com10", ".hidden", "a b.c", "Zoë 李"];
  expect(unportablePaths([...REFUSED, ...allowed])).toEqual(REFUSED);
  expect(unportablePaths(REFUSED.map((name, index) => `${index}/${windowsName(name)}`))).toEqual([]);
  expect(unportablePaths(["a/b.txt", "A/B.txt", "A", "a/c.txt/d"]).slice(0, 2)).toEqual(["A/B.txt", "A"]);
});

test("on Windows, the program keeps its neighbours in a folder that is refused, and stray files are left out", async () => {
  const [crossword] = await loadAssignments(undefined, "crossword");
  const names = ["a2.py", "Data.txt", "data.txt", "helper.py", "old?/notes.txt", "why?.txt"];
  const files = names.map((name) => ({
    path: `Lab 2: x./${name}`,
    size: 0,
    read: async () => new Uint8Array(),
  }));
  pretendToBe("win32");
  const content = await readContent({ files }, crossword!);
  expect(content.files.map(({ path }) => path)).toEqual([
    "Lab 2_ x_/a2.py",
    "Lab 2_ x_/helper.py",
    "Lab 2_ x_/Data.txt",
  ]);
  expect(content.leftOut).toEqual([
    { path: "Lab 2: x./data.txt", reason: "another file or folder has the same name" },
    { path: "Lab 2: x./why?.txt", reason: "this system does not allow its name" },
    { path: "Lab 2: x./old?/notes.txt", reason: "this system does not allow its name" },
  ]);
});

test.for([
  ["linux", ["words.txt", "Words.txt", "OUT.txt"], []],
  ["darwin", ["words.txt", "OUT.txt"], ["OUT.txt"]],
] as const)("on %s, Java's working folder holds %j", ([platform, laid, removed]) => {
  const file = (path: string) => ({ path, content: "" });
  const order = { files: [file("Words.txt"), file("OUT.txt")], supplied: [file("words.txt")] };
  pretendToBe(platform);
  const folder = workingFolder(order as unknown as BuildOrder, undefined);
  expect(folder.files.map(({ path }) => path)).toEqual(laid);
  expect(folder.copiesOf(["out.txt"])).toEqual(removed);
});

const LAB = { "cases/lab/model/lab.py": "print(1)\n" };

test.for(["{ aux.txt: x }", "{ notes.: x }", "{ a.txt: x, A.txt: y }"])(
  "a case cannot have the files %s",
  async (files) => {
    const root = folderWith({
      ...LAB,
      "cases/lab/cases.yaml": `cases: [{ name: one, input: [], files: ${files} }]\n`,
    });
    await expect(loadAssignments(join(root, "cases"), "lab")).rejects.toThrow(
      /cannot hold .*Windows refuses/,
    );
  },
);

test("a pack that Windows could not unzip comes with a warning", async () => {
  const cwd = folderWith({
    ...LAB,
    "cases/lab/cases.yaml": "cases: [{ name: one, input: [] }]\n",
    "cases/lab/supplied/why?.txt": "",
  });
  const { exitCode, stderr } = await grade(["export", "students"], { cwd });
  expect(stderr).toMatch(/not every student can unzip the pack.* Rename \S*lab\/supplied\/why\?\.txt\.$/);
  expect(exitCode).toBe(0);
});
