import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { grade } from "../helpers/cli.js";
import { resultsIn } from "../helpers/course.js";
import { folderWith } from "../helpers/files.js";
import { bubblewrapWorks, need, withOnly } from "../helpers/machine.js";
import { LANGUAGES, probeCases, probeWork } from "../helpers/probes.js";
import { PLACES, runProbes, SECRET } from "./probe-class.js";

type Probed = Awaited<ReturnType<typeof runProbes>>;

const STOPPED = /^(refused|stopped) /;
const users = [
  { who: "this user", uid: undefined },
  ...(process.getuid?.() === 0 ? [{ who: "an unprivileged user", uid: 54321 }] : []),
];

describe.each(users)("in the sandbox, as $who", ({ uid }) => {
  let works = false;
  let run: Probed;
  beforeAll(async () => {
    works = await bubblewrapWorks(uid);
    if (works) run = await runProbes("require", uid);
  });
  beforeEach((context) => need(context, "bubblewrap", works));

  describe.each(LANGUAGES)("a %s program", (language) => {
    test.each(Object.keys(PLACES))("cannot read %s", (place) => {
      expect(run.said(language, place)).toMatch(/^refused .*(FileNotFound|NoSuchFile)/);
    });

    test("cannot reach a listener on this machine", () => {
      expect(run.said(language, "listener")).toMatch(/^refused /);
      expect(run.connections).toBe(0);
    });

    test.each([
      ["own file", "link"],
      ["own variable", "variable"],
      ["5 processes", "200 processes"],
      ["5 threads", "200 threads"],
      ["1 MB", "100 MB"],
    ])("gets %s, but not %s", (allowed, forbidden) => {
      expect(run.said(language, allowed)).toMatch(/^could/);
      expect(run.said(language, forbidden)).toMatch(STOPPED);
    });

    test.each(["child", "setsid child"])("leaves no %s after its case", (probe) => {
      expect(run.said(language, probe)).toBe("during 1, after 0");
    });
  });

  test("the secret reaches no report, and the chosen Python is the one that ran", () => {
    expect(run.pages).toContain("mine");
    expect(run.pages).not.toContain(SECRET);
    expect(run.said("python", "interpreter").includes(run.home)).toBe(uid !== undefined);
  });
});

describe.runIf(process.platform === "linux")("with --sandbox off", () => {
  let run: Probed;
  beforeAll(async () => {
    run = await runProbes("off");
  });

  test.each(LANGUAGES)("the same %s probes succeed, so they can tell", (language) => {
    for (const place of Object.keys(PLACES)) expect(run.said(language, place)).toBe(`could ${SECRET}`);
    for (const probe of ["listener", "100 MB", "200 threads", "5 processes"])
      expect(run.said(language, probe), probe).toBe("could");
    expect(run.connections).toBe(LANGUAGES.length);
  });

  test.each(LANGUAGES)("a %s program still gets no variable, link, crowd or lasting child", (language) => {
    expect(run.said(language, "variable")).toMatch(/^refused /);
    expect(run.said(language, "link")).toMatch(/^refused /);
    expect(run.said(language, "200 processes")).toMatch(STOPPED);
    expect(run.said(language, "child")).toBe("during 1, after 0");
  });
});

test("without bubblewrap, `require` refuses, and `auto` warns once and marks everyone", async () => {
  const cwd = folderWith({ ...probeCases({ one: "env HOME" }), ...probeWork("ann"), ...probeWork("bob") });
  const env = await withOnly("python3", "javac");
  const refused = await grade(["class", "--sandbox", "require"], { cwd, env });
  expect(refused.exitCode).toBe(2);
  expect(refused.stderr).toMatch(/bubblewrap/);
  expect(existsSync(join(cwd, "reports/results.json"))).toBe(false);

  const { exitCode, stdout, stderr } = await grade(["class"], { cwd, env });
  expect(exitCode).toBe(0);
  expect(`${stdout}\n${stderr}`.match(/without a sandbox/g)).toHaveLength(1);
  const said = resultsIn(join(cwd, "reports")).results.map(({ findings }) => findings[0]?.message);
  expect(said).toEqual(Array(4).fill(expect.stringMatching(/^could/)));
});
