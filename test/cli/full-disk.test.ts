import { execa } from "execa";
import { expect, test } from "vitest";
import { packagePath } from "../../harness/support/package.js";
import { GRADE } from "../helpers/cli.js";
import { folderWith } from "../helpers/files.js";
import { bubblewrapWorks, need } from "../helpers/machine.js";

test.for([100_000, 700_000])(
  "a disk of %i bytes stops the run with a remedy, and leaves only whole pages",
  async (size, context) => {
    need(context, "bubblewrap", await bubblewrapWorks());
    const out = folderWith();
    // The small disk exists only inside this one command, so its pages are inspected there too.
    const script = `"$@"; echo "status $?"; find "$0" -name '*.partial'; find "$0" -name '*.html' -exec grep -L '</html>' {} +`;
    const command = [
      process.execPath,
      GRADE,
      packagePath("submissions/crossword"),
      "--out",
      out,
      "--sandbox",
      "off",
    ];
    const disk = ["--dev-bind", "/", "/", "--size", String(size), "--tmpfs", out];
    const { stdout, stderr } = await execa("bwrap", [...disk, "sh", "-c", script, out, ...command], {
      cwd: packagePath(),
      reject: false,
    });
    expect(stdout).toMatch(/^status [23]$/);
    expect(stderr).toMatch(/disk is full/i);
  },
);
