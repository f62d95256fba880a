import { readFileSync } from "node:fs";
import { basename, extname, resolve } from "node:path";
import type { Language } from "../core/program.js";
import { decodeText } from "../support/decode.js";
import { filesUnder, isFolder, statOf } from "./folders.js";

const EXTENSIONS: Record<Language, string> = { python: ".py", java: ".java" };

export function languageOf(path: string): Language | undefined {
  return (["python", "java"] as const).find((language) => extname(path) === EXTENSIONS[language]);
}

export function defaultModel(folder: string): string | undefined {
  return ["model", "model.py"].map((name) => resolve(folder, name)).find((path) => statOf(path));
}

export function sourcesOf(model: string): string[] {
  return (isFolder(model) ? filesUnder(model) : [model]).filter((path) => languageOf(path));
}

/** The file that starts the model solution, if only one can. Students would not call theirs `solution.py`. */
export function mainFileOf(sources: readonly string[]): string | undefined {
  const starts = (path: string): boolean =>
    /\bvoid\s+main\s*\(|__main__/.test(decodeText(readFileSync(path)));
  const candidates = sources.length > 1 ? sources.filter(starts) : sources;
  const name = candidates.length === 1 ? basename(candidates[0]!) : undefined;
  return /^(model|solution|reference)[._-]/i.test(name ?? "") ? undefined : name;
}

/** `main` as an assignment holds it: a Python file's name, or a Java class's. */
export function mainName(typed: string, language: Language): string {
  return typed.replace(/\.(py|java)$/, "") + (language === "python" ? ".py" : "");
}

export function mainFileName(main: string, language: Language): string {
  return language === "python" ? basename(main) : `${main.split(".").at(-1)}.java`;
}

export function sourcePatterns(language: Language): string[] {
  return [`*${EXTENSIONS[language]}`, `*${EXTENSIONS[language]}.txt`];
}
