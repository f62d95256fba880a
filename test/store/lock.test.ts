import { once } from "node:events";
import { readdirSync, readFileSync, renameSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { execaNode } from "execa";
import { expect, test } from "vitest";
import { lockOutput } from "../../harness/store/lock.js";
import { folderWith } from "../helpers/files.js";
import { programOf } from "../report/program.js";

const IMPORT = 'import { lockOutput } from "../../harness/store/lock.js";';

/** A folder whose lock was held by a process that was then killed. */
async function abandonedFolder() {
  const out = folderWith();
  const program = await programOf(
    `${IMPORT} await lockOutput(process.argv[2]); console.log("held"); setInterval(() => {}, 999);`,
  );
  const holder = execaNode(program, [out], { reject: false });
  await once(holder.stdout, "data");
  await expect(lockOutput(out, 0)).rejects.toThrow(`Another run (process ${holder.pid})`);
  holder.kill("SIGKILL");
  await holder;
  return { out, claim: readdirSync(out)[0]!, pid: holder.pid! };
}

test("a second run waits for the first, and nothing is left behind", async () => {
  const out = join(folderWith(), "new", "reports");
  const release = await lockOutput(out);
  const events: string[] = [];
  setTimeout(() => {
    events.push("released");
    release();
  }, 100);
  (await lockOutput(out, 60_000))();
  expect([...events, ...readdirSync(out)]).toEqual(["released"]);
});

test("runs that race for a killed run's lock take it one at a time", async () => {
  const { out } = await abandonedFolder();
  const program = await programOf(`${IMPORT}
    import { appendFileSync } from "node:fs";
    import { setTimeout } from "node:timers/promises";
    const out = process.argv[2];
    for (let turn = 0; turn < 3; turn++) {
      const release = await lockOutput(out, 200_000);
      appendFileSync(out + "/log", "(");
      await setTimeout(20);
      appendFileSync(out + "/log", ")");
      release();
    }`);
  await Promise.all([1, 2, 3, 4].map(() => execaNode(program, [out])));
  expect(readFileSync(join(out, "log"), "utf8")).toBe("()".repeat(12));
  expect(readdirSync(out)).toEqual(["log"]);
});

test.runIf(process.platform === "linux")(
  "a process that has the dead run's id does not hold the lock",
  async () => {
    const { out, claim, pid } = await abandonedFolder();
    renameSync(join(out, claim), join(out, claim.replace(`-${pid}-`, `-${process.ppid}-`)));
    (await lockOutput(out, 0))();
    expect(readdirSync(out)).toEqual([]);
  },
);

test("another machine's lock holds until its heartbeat stops", async () => {
  const claim = ".lock-00000000-7--abcd";
  const out = folderWith({ [claim]: "" });
  await expect(lockOutput(out, 0)).rejects.toThrow(/Wait for it to finish, or choose another folder/);
  utimesSync(join(out, claim), 1, 1);
  (await lockOutput(out, 0))();
  expect(readdirSync(out)).toEqual([]);
});

test("an output folder that is a file is bad input", async () => {
  const out = join(folderWith({ reports: "mine" }), "reports");
  await expect(lockOutput(out)).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringContaining("--out"),
  });
});
