#!/usr/bin/env node
import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { register as again } from "./again.js";
import { register as check } from "./check.js";
import { register as doctor } from "./doctor.js";
import { register as exportFiles } from "./export.js";
import { register as grade } from "./grade.js";
import { register as init } from "./init.js";
import { register as marks } from "./marks.js";
import { casesOption } from "./options.js";
import { register as preview } from "./preview.js";
import { register as reference } from "./reference.js";
import { register as refresh } from "./refresh.js";
import { runCommand } from "./run-command.js";
import { register as schema } from "./schema.js";
import { register as serve } from "./serve.js";
import { register as suggest } from "./suggest.js";
import { register as verify } from "./verify.js";

const program = new Command("grade")
  .description("Marks programming assignments, and shows evidence for every point that it takes.")
  .version(manifest.version)
  .showHelpAfterError("Run grade --help to see the commands and options.")
  .exitOverride();

grade(program);
serve(program);
again(program);
check(program, async ({ cases, assignment, sandbox }) => {
  const { loadAssignments } = await import("../workflows/load-assignments.js");
  return loadAssignments(cases, assignment, sandbox);
}).addOption(casesOption());
marks(program);
refresh(program);
exportFiles(program);
init(program);
preview(program);
verify(program);
suggest(program);
schema(program);
reference(program);
doctor(
  program,
  async ({ cases }) => (await import("../workflows/load-assignments.js")).readSettings(cases),
  "staff",
).addOption(casesOption());

await runCommand(program);
