import type { Command } from "commander";
import { register as lms } from "./export-lms.js";
import { register as packs } from "./export-packs.js";

export function register(program: Command): void {
  const command = program
    .command("export")
    .summary("write files to upload or hand out")
    .description("Writes files to upload or hand out.");
  lms(command);
  packs(command);
}
