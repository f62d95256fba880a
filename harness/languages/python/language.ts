import type { Language } from "../language.js";
import { HOST_FOLDER, pythonFiles } from "./file-names.js";
import { pythonNotation } from "./notation.js";
import { pythonStyleRules } from "./style-rules.js";

export const python: Language = {
  id: "python",
  title: "Python",
  files: pythonFiles,
  grammar: {
    wasm: "@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm",
    comments: ["comment"],
    strings: ["string"],
    functions: ["function_definition"],
    docstring: "expression_statement",
    boilerplate: ["import_statement", "import_from_statement", "pass_statement", "line_continuation"],
    wrappers: [
      "block",
      "expression_statement",
      "parenthesized_expression",
      "binary_operator",
      "comparison_operator",
      "boolean_operator",
    ],
    list: "list",
  },
  notation: pythonNotation,
  mainPhrase: "The program is in",
  startsProgram: /__main__/,
  callsFunctions: true,
  hostFolder: HOST_FOLDER,
  templateFolder: "harness/languages/python/template",
  aptPackage: "python3",
  styleOptions: pythonStyleRules,
  mutator: async () => (await import("./edits/mutator.js")).pythonMutator,
  fixer: async () => (await import("./edits/fixer.js")).pythonFixer,
  screens: true,
  codeReader: async () => (await import("./code-reader.js")).pythonReader,
  projectReader: async () => (await import("./project-reader.js")).pythonProject,
  // The pytest that Ubuntu 22.04 packages is too old.
  testSetUp: [
    "apt-get install -y --no-install-recommends python3-pip",
    "python3 -m pip install 'pytest>=7,<10'",
  ],
  testSyntax: async () => (await import("./test-syntax.js")).pythonTestSyntax,
  openToolchain: async (sandbox, fresh) => (await import("./toolchain.js")).openPython(sandbox, fresh),
  warmUp: async () => (await import("./find-python.js")).startFindingPython(),
};
