import type { Command } from "commander";
import type { Assignment } from "../core/assignment.js";
import { LANGUAGES } from "../languages/registry.js";
import { printable } from "../support/printable.js";
import type { Check } from "../workflows/doctor.js";

/** A pack asks only about its own languages, and a student's own code needs no sandbox. */
export function register(
  program: Command,
  assignmentsFor: (flags: { cases?: string }) => Promise<Assignment[]>,
  audience: "staff" | "student",
): Command {
  return program
    .command("doctor")
    .summary("says what this computer has, and what to install")
    .description("Says what this computer has, and what to install. Exits 1 if something must be installed.")
    .action(async (flags: { cases?: string }) => {
      const { installationChecks, protectionChecks } = await import("../workflows/doctor.js");
      const assignments = await assignmentsFor(flags);
      const isStaff = audience === "staff";
      const languages = LANGUAGES.filter(
        ({ id }) => isStaff || assignments.some(({ language }) => language === id),
      );
      const { checks, runtimes } = await installationChecks(languages, assignments);
      const protection = isStaff ? await protectionChecks(runtimes) : [];
      const mustFix = checks.some(({ status }) => status === "FIX");
      const unprotected = protection.some(({ status }) => status !== "ok") ? ", but without a sandbox" : "";
      const lines = [
        ...section("What was found", checks),
        ...section("What is protected", protection),
        mustFix
          ? "Not ready. See the lines marked FIX."
          : `Ready to ${isStaff ? "mark" : "check your work"}${unprotected}.`,
      ];
      process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(""));
      if (mustFix) process.exitCode = 1;
    });
}

function section(title: string, checks: readonly Check[]): string[] {
  const lines = checks.flatMap(({ status, text, commands = [] }) => [
    `${status.padEnd(4)}  ${text}`,
    ...commands.map((command) => `        ${command}`),
  ]);
  return checks.length === 0 ? [] : [title, "-".repeat(title.length), ...lines, ""];
}
