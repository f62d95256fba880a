import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Command, Option } from "commander";
import { DEFAULT_LANGUAGE, LANGUAGE_IDS } from "../languages/registry.js";
import { listed } from "../support/words.js";

export function register(program: Command): void {
  program
    .command("init")
    .summary("start a new assignment")
    .description("Starts a working assignment to edit. The id of a bundled assignment makes a copy of that.")
    .argument("<id>", "the assignment's id, which names its folder")
    .addOption(
      new Option("--language <language>", `what students write in (default: ${DEFAULT_LANGUAGE.id})`).choices(
        LANGUAGE_IDS,
      ),
    )
    .option("--cases <dir>", "the folder of assignments (default: ./cases)")
    .action(init);
}

async function init(typedId: string, options: { language?: string; cases?: string }): Promise<void> {
  const { scaffold } = await import("../config/scaffold.js");
  const { bundledIds, OWN_CASES } = await import("../config/load.js");
  const hidesBundled = options.cases === undefined && !existsSync(OWN_CASES);
  const { id, folder, files, isCopy } = scaffold(options.cases ?? OWN_CASES, typedId, options.language);
  const cases = options.cases === undefined ? "" : ` --cases ${JSON.stringify(options.cases)}`;
  const lines = [
    isCopy
      ? `Copied the bundled assignment to ${folder}.`
      : `Started ${folder}, with a small working example:`,
    ...(isCopy ? [] : files.map((file) => `  ${file}`)),
    "",
    "Next:",
    isCopy
      ? `  1. Set the due time in ${join(folder, "assignment.yaml")}, and add a file of cases of your own.`
      : `  1. Put your solution in ${join(folder, "model")}, and edit the YAML files to match.`,
    `  2. See what each case expects:       grade preview ${id}${cases}`,
    `  3. Check that the cases catch bugs:  grade verify ${id}${cases}`,
    `  4. Mark a class:                     grade submissions --assignment ${id}${cases}`,
  ];
  if (hidesBundled) {
    lines.push(
      "",
      "From now on, `grade` in this folder reads ./cases instead of the bundled assignments.",
      `To mark one of those here too, copy it with ${listed(
        bundledIds().map((each) => `\`grade init ${each}\``),
        "or",
      )}.`,
    );
  }
  process.stdout.write(`${lines.join("\n")}\n`);
}
