// Runs on `npm ci`, `npm pack` and an install from git.
import { execSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const run = (command) => execSync(command, { stdio: "inherit" });

// For a global install from git, npm prepares its temporary clone in global mode too. It then installs no
// development dependencies, and puts a link to the clone where the package is about to be unpacked.
if (!existsSync("node_modules/esbuild")) {
  const prefix = process.env.npm_config_global_prefix ?? "";
  const link = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", "gridmark");
  const isLinkedHere =
    lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink() && realpathSync(link) === realpathSync(".");
  if (isLinkedHere && process.cwd().includes("git-clone")) {
    unlinkSync(link);
    mkdirSync(link);
  }
  run("npm ci --global=false --location=project --include=dev --ignore-scripts --no-audit --prefix .");
}
run("node .ci/build.mjs --clean");
run("node node_modules/typescript/bin/tsc");
