import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { setFlagsFromString } from "node:v8";
import type { Parser } from "web-tree-sitter";
import type { Language } from "../../core/program.js";

const WASM = {
  runtime: "web-tree-sitter/web-tree-sitter.wasm",
  python: "@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm",
  java: "@vscode/tree-sitter-wasm/wasm/tree-sitter-java.wasm",
} as const;

/** The files that a bundle cannot hold. A copy of the bundle needs each at `node_modules/<specifier>`. */
export const WASM_SPECIFIERS: readonly string[] = Object.values(WASM);

let runtime: Promise<typeof import("web-tree-sitter")> | undefined;
const parsers: Partial<Record<Language, Promise<Parser>>> = {};

/** The one parser for a language, loaded on first use. */
export function parserFor(language: Language): Promise<Parser> {
  return (parsers[language] ??= loadParser(language));
}

async function loadParser(language: Language): Promise<Parser> {
  const treeSitter = await (runtime ??= loadRuntime());
  return new treeSitter.Parser().setLanguage(await treeSitter.Language.load(readWasm(WASM[language])));
}

async function loadRuntime(): Promise<typeof import("web-tree-sitter")> {
  const treeSitter = await import("web-tree-sitter");
  // By default V8 starts optimising the grammar during the first file, and the process cannot exit until it is
  // done: that triples the cost of checking one submission. With this budget, only a class is worth optimising for.
  setFlagsFromString("--wasm-tiering-budget=100000000");
  await treeSitter.Parser.init({ wasmBinary: readWasm(WASM.runtime) });
  return treeSitter;
}

function readWasm(specifier: string): Uint8Array {
  return readFileSync(createRequire(import.meta.url).resolve(specifier));
}
