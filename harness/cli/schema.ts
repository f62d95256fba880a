import { join } from "node:path";
import type { Command } from "commander";
import { writeAtomically } from "../support/atomic-write.js";
import { InputError } from "../support/errors.js";

export function register(program: Command): void {
  program
    .command("schema")
    .summary("write JSON Schemas, for completion in an editor")
    .description("Writes the JSON Schemas of each assignment's YAML files into its folder.")
    .argument("[id]", "only this assignment")
    .option("--cases <dir>", "the folder of assignments (default: ./cases)")
    .option("--out <dir>", "write the schemas of all the built-in judges there instead")
    .action(schema);
}

async function schema(id: string | undefined, options: { cases?: string; out?: string }): Promise<void> {
  const { builtInSchemas, SCHEMA_FOLDER, schemaComment, writeSchemas } =
    await import("../config/json-schema.js");
  const { chooseFolders, OWN_CASES } = await import("../config/load.js");
  if (options.out !== undefined) {
    if (id !== undefined)
      throw new InputError("`--out` writes the schemas of all the built-in judges. Drop it, or the id.");
    for (const [name, text] of Object.entries(builtInSchemas())) {
      writeAtomically(join(options.out, name), text);
      process.stdout.write(`Wrote ${join(options.out, name)}\n`);
    }
    return;
  }
  for (const folder of chooseFolders(options.cases ?? OWN_CASES, id, [])) {
    writeSchemas(folder);
    process.stdout.write(`Wrote ${join(folder, SCHEMA_FOLDER)}\n`);
  }
  process.stdout.write(
    `\nStart assignment.yaml with:\n  ${schemaComment("assignment")}\n` +
      `and each file of cases with:\n  ${schemaComment("cases")}\n`,
  );
}
