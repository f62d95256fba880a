import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { GRADE } from "../helpers/cli.js";
import { folderWith } from "../helpers/files.js";
import { bubblewrapWorks, need } from "../helpers/machine.js";

test("a new --out on a read-only disk is bad input", async (context) => {
  need(context, "bubblewrap", await bubblewrapWorks());
  const [cwd, disk] = [folderWith({ "class/ada/a2.py": "" }), folderWith()];
  const out = join(disk, "new", "reports");
  const mounts = ["--dev-bind", "/", "/", "--ro-bind", disk, disk];
  const command = [process.execPath, GRADE, "class", "--out", out];
  const { exitCode, stderr } = await execa("bwrap", [...mounts, ...command], { cwd, reject: false });
  expect(stderr).toContain(`${out}: This disk is read-only. Choose another folder with --out.`);
  expect(exitCode).toBe(2);
});
