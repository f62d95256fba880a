import type { InstallStep } from "../install-step.js";

export function pythonInstallStep(version: string | undefined, hasTests: boolean): InstallStep {
  const python = `python${version ?? "3"}`;
  const otherVersions = `if ! apt_has ${python}-venv; then
  # Ubuntu packages few versions of Python. The deadsnakes archive has the others.
  apt_install software-properties-common gnupg
  add-apt-repository -y ppa:deadsnakes/ppa
fi`;
  const lines = [
    ...(version === undefined ? [] : [otherVersions]),
    `apt_install ${python} ${python}-venv`,
    `/usr/bin/${python} -m venv --system-site-packages "$tools/python"`,
    // The pytest that Ubuntu 22.04 packages is too old.
    ...(hasTests ? [`"$tools/python/bin/python" -m pip install 'pytest>=7,<10'`] : []),
  ];
  return {
    script: lines.join("\n"),
    variable: { name: "GRIDMARK_PYTHON", pathInTools: "python/bin/python" },
  };
}
