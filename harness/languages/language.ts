import type * as z from "zod";
import type { Runtime } from "../sandbox/runtime.js";
import type { SandboxSettings } from "../sandbox/sandbox.js";
import type { Toolchain } from "../sandbox/toolchain.js";
import type { Json } from "../support/json.js";
import type { CodeReader } from "./code-graph.js";
import type { Fixer, Mutator } from "./edits/change.js";
import type { FileNames } from "./file-names.js";
import type { InstallStep } from "./install-step.js";
import type { Notation } from "./notation.js";
import type { ProjectReader } from "./project-reader.js";
import type { Grammar } from "./syntax/grammar.js";
import type { TestSyntax } from "./test-syntax.js";
import type { Versions } from "./versions.js";

/** All that the rest of the grader knows of a language. Every command loads these, so they import little. */
export interface Language {
  /** What `language:` says in assignment.yaml. */
  id: string;
  title: string;
  files: FileNames;
  grammar: Grammar;
  notation: Notation;
  versions: Versions;
  /** What `main` names, as the start of a sentence that ends with the name: "The program is in". */
  mainPhrase: string;
  /** Matches the text of a file that starts a program. */
  startsProgram: RegExp;
  /** Whether `program.call` works. */
  callsFunctions: boolean;
  /** The host's source, relative to the package. Packs copy it. */
  hostFolder: string;
  /** What `grade init` copies, relative to the package. */
  templateFolder: string;
  /** What installs that version on Gradescope, with the test frameworks if the assignment has tests. */
  installStep(version: string | undefined, hasTests: boolean): InstallStep;
  /** The settings of its style check. It must accept `{}`. */
  styleOptions: z.ZodType<Record<string, Json>>;
  /** Loads the small edits that repairs and mutants are made of. */
  mutator(): Promise<Mutator>;
  /** Loads the small edits that may make a program build. */
  fixer(): Promise<Fixer>;
  /** Whether an error in an imported file shows only when the program runs. */
  buildsOnlyMain: boolean;
  /** Whether its host answers a `screen` request, which tries many edited copies in one run. */
  screens: boolean;
  /** Loads what an assignment's rules are checked with. */
  codeReader(): Promise<CodeReader>;
  /** Loads what `grade init --from` reads an instructor's files with. */
  projectReader(): Promise<ProjectReader>;
  testSyntax(): Promise<TestSyntax>;
  /** For `grade doctor`. `lacksForTests` says which test frameworks are absent. Rejects as `openToolchain` does. */
  findRuntime(): Promise<{ runtime: Runtime; lacksForTests: string[] }>;
  /** Rejects with MissingRuntime if the language is not installed. */
  openToolchain(sandbox: SandboxSettings, fresh: boolean): Promise<Toolchain>;
  /** Starts slow work that `openToolchain` will need, while the command loads other things. */
  warmUp?(): Promise<void>;
}
