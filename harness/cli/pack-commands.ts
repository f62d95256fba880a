// The command inside a student pack or a Gradescope autograder.
import { Command } from "commander";
import { readPack } from "../workflows/packs/pack-file.js";
import { register as check } from "./check.js";
import { register as doctor } from "./doctor.js";
import { register as gradescope } from "./gradescope.js";
import { runCommand } from "./run-command.js";

const program = new Command("grade").description("Checks your work before you hand it in.").exitOverride();

check(program, () => Promise.resolve(readPack()));
doctor(program, () => Promise.resolve(readPack()), "student");
gradescope(program, readPack);

await runCommand(program);
