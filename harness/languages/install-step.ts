/** The shell commands with which Gradescope's setup.sh installs a language. `workflows/packs/gradescope-zip.ts` runs them. */
export interface InstallStep {
  /** May use `$tools`, the folder to install into, and the functions `apt_install`, `apt_has` and `download`. */
  script: string;
  /** Has the grader use what was installed. */
  variable: { name: string; pathInTools: string };
}
