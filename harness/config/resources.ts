import { relative, resolve, sep } from "node:path";
import type { Resources } from "../core/assignment.js";
import type { AnyKind } from "../judges/kind.js";
import type { Language } from "../languages/language.js";
import { languageOfFile } from "../languages/source-files.js";
import { filesUnder, isFolder } from "../support/disk.js";
import { isMapping } from "../support/yaml/fields.js";
import { YamlFile } from "../support/yaml/yaml-file.js";
import { commonCaseKeys } from "./keys.js";

const YAML = /\.ya?ml$/i;

/** Sorts what is in `supplied/`, `tests/` and `lib/`. Case files may be kept there too, and are no resource. */
export function readResources(
  folder: string,
  model: string | undefined,
  kind: AnyKind,
  language: Language,
): { resources: Resources; dataFiles: string[] } {
  const filesIn = (name: keyof Resources): string[] => {
    const path = resolve(folder, name);
    return isFolder(path)
      ? filesUnder(path, model === undefined ? [] : [model]).filter((file) => file !== model)
      : [];
  };
  const isData = (file: string): boolean => !YAML.test(file) || !holdsCases(file, kind);
  const supplied = filesIn("supplied").filter(isData);
  const inTests = filesIn("tests");
  // With no test code beside it, a YAML file can only be meant as cases, so its mistakes are reported.
  const hasTestCode = inTests.some((file) => languageOfFile(file));
  const tests = inTests.filter((file) => (hasTestCode ? isData(file) : !YAML.test(file)));
  const { libraryExtension } = language.files;
  const lib = filesIn("lib").filter(
    (file) => libraryExtension !== undefined && file.toLowerCase().endsWith(libraryExtension),
  );
  const from = (name: keyof Resources, files: string[]): string[] =>
    files.map((file) => relative(resolve(folder, name), file).replaceAll(sep, "/"));
  return {
    resources: { supplied: from("supplied", supplied), tests: from("tests", tests), lib: from("lib", lib) },
    dataFiles: [...supplied, ...tests],
  };
}

/**
 * Whether a YAML file lists at least one case that the judge knows. `[{ name: one, input: [1] }]` does, and
 * `[{ name: Ada, age: 36 }]` does not.
 */
function holdsCases(path: string, { caseKeys, otherCaseKeys }: AnyKind): boolean {
  const root = new YamlFile(path, []).at([]);
  const items = isMapping(root) ? root.cases : root;
  const isCase = (item: unknown): boolean => {
    const own =
      isMapping(item) && "name" in item
        ? Object.keys(item).filter((key) => !(key in commonCaseKeys))
        : undefined;
    return (
      own !== undefined &&
      (otherCaseKeys !== undefined || (own.length > 0 && own.every((key) => key in caseKeys)))
    );
  };
  return Array.isArray(items) && items.some(isCase);
}
