import type { Assignment } from "../../core/assignment.js";
import { languageCalled } from "../../languages/registry.js";
import type { Runner } from "../../runner/runner.js";
import { zipOf } from "../../support/zip.js";
import { assemblePack } from "./assemble.js";
import { allTestFiles } from "./public-tests.js";

// Gradescope's Ubuntu 22.04 ships Node 12, so a newer one comes from its makers.
const setUp = (aptPackage: string, commands: readonly string[]): string => `#!/usr/bin/env bash
set -euo pipefail
apt-get update
apt-get install -y --no-install-recommends ca-certificates curl bubblewrap ${aptPackage}
${commands.map((command) => `${command}\n`).join("")}
if ! node -e 'process.exit(+(parseInt(process.versions.node) < 20))' 2>/dev/null; then
  cd "$(mktemp -d)"
  releases=https://nodejs.org/dist/latest-v22.x
  machine=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
  curl -fsSL "$releases/SHASUMS256.txt" | grep -- "-linux-$machine.tar.gz$" > checksum
  archive=$(awk '{ print $2 }' checksum)
  curl -fsSLO "$releases/$archive"
  sha256sum --check checksum
  tar -xzf "$archive" -C /usr/local --strip-components=1
fi
`;

const RUN = `#!/usr/bin/env bash
set -euo pipefail
# Gradescope copies this script to /autograder, beside the source folder that it came from.
root=$(cd "$(dirname "$0")" && pwd)
[ -d "$root/source" ] || root=$(dirname "$root")
mkdir -p "$root/results"
# Where bubblewrap cannot work, student code runs as another user, who must not read the cases.
chmod 700 "$root/source" "$root/results"
XDG_CACHE_HOME=$(mktemp -d)
export XDG_CACHE_HOME
chmod 755 "$XDG_CACHE_HOME"
trap 'rm -rf "$XDG_CACHE_HOME"' EXIT
node "$root/source/grade.js" gradescope "$root"
`;

/** An autograder for one assignment, hidden cases included. */
export async function gradescopeZip(assignment: Assignment, runner: Runner): Promise<Uint8Array> {
  const tests = allTestFiles(assignment);
  const files = await assemblePack([{ assignment, tests }], runner);
  const { aptPackage, testSetUp } = languageCalled(assignment.language);
  return zipOf(
    files.set("setup.sh", setUp(aptPackage, tests.size > 0 ? testSetUp : [])).set("run_autograder", RUN),
  );
}
