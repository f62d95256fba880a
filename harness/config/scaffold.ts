import { mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { builtInKind } from "../judges/registry.js";
import { DEFAULT_LANGUAGE, languageCalled } from "../languages/registry.js";
import { writeAtomically } from "../support/atomic-write.js";
import { filesUnder, isFolder, statOf } from "../support/disk.js";
import { codeOf, InputError } from "../support/errors.js";
import { packagePath } from "../support/package.js";
import { quoted } from "../support/yaml/explain.js";
import { assignmentFilesIn, BUNDLED_CASES, idOf } from "./folders.js";
import { schemaComment, writeSchemas } from "./json-schema.js";

export interface Scaffold {
  id: string;
  folder: string;
  /** Relative to the folder. */
  files: string[];
  /** Whether it is a copy of a bundled assignment. */
  isCopy: boolean;
}

/** Starts an assignment's folder from a template, or from the bundled assignment with that id. */
export function scaffold(casesFolder: string, typedId: string, language?: string): Scaffold {
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_-]{0,63}$/u.test(typedId)) {
    const remedy = "Use up to 64 letters, digits, `-` and `_`, as in `lab-3`.";
    throw new InputError(
      `${quoted(typedId)} cannot be an assignment's id, which names its folder. ${remedy}`,
    );
  }
  const id = idOf(typedId);
  const folder = join(casesFolder, id);
  if (statOf(folder)) {
    throw new InputError({
      file: folder,
      message: "This already exists, and is left as it is. Choose another id.",
    });
  }
  if (isFolder(casesFolder) && assignmentFilesIn(casesFolder).length > 0) {
    throw new InputError({
      file: casesFolder,
      message: "This is one assignment's folder. Give `--cases` the one above it.",
    });
  }
  const fixed = builtInKind(id)?.language;
  if (fixed && language && language !== fixed) {
    throw new InputError(
      `${quoted(id)} is a bundled ${fixed} assignment. Drop \`--language\`, or choose another id.`,
    );
  }
  const source = fixed
    ? join(BUNDLED_CASES, id)
    : packagePath(languageCalled(language ?? DEFAULT_LANGUAGE.id).templateFolder);
  return { id, folder, files: copyWhole(source, casesFolder, id), isCopy: fixed !== undefined };
}

/** The folder appears complete or not at all. */
function copyWhole(source: string, casesFolder: string, id: string): string[] {
  const files = filesUnder(source).map((path) => relative(source, path));
  const draft = join(casesFolder, `.${id}.${process.pid}`);
  try {
    mkdirSync(draft, { recursive: true });
    for (const file of files)
      writeAtomically(join(draft, file), withSchemaComment(file, readFileSync(join(source, file))));
    writeSchemas(draft, id);
    renameSync(draft, join(casesFolder, id));
  } catch (error) {
    if (statOf(draft)) rmSync(draft, { recursive: true });
    if (codeOf(error) === undefined) throw error;
    const message = `Nothing can be written here (${codeOf(error)}). Give \`--cases\` a folder that you can write to.`;
    throw new InputError({ file: casesFolder, message });
  }
  return files;
}

function withSchemaComment(file: string, content: Buffer): string | Buffer {
  const segments = file.split(sep);
  if (!file.endsWith(".yaml") || segments[0] === "verify") return content;
  const comment = schemaComment(
    basename(file) === "assignment.yaml" ? "assignment" : "cases",
    segments.length - 1,
  );
  return `${comment}\n${content.toString().replace(/^# yaml-language-server:.*\r?\n/, "")}`;
}
