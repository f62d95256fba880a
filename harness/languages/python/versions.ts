import type { Versions } from "../versions.js";

export const pythonVersions: Versions = {
  oldest: "3.8",
  example: "3.12",
  parse: (typed) => /^(?:python ?)?([23]\.(?:0|[1-9]\d?))(?:\.(?:\d+|x))?$/i.exec(typed)?.[1],
  of: ({ version }) => /^\d+\.\d+/.exec(version)?.[0] ?? "",
  remedy: (version) => `Install Python ${version} from python.org, and set GRIDMARK_PYTHON to its path.`,
  unchecked: "Newer syntax is refused, but a function that only the newer Python has is not noticed.",
  // A name or a parameter that was added or removed, or newer syntax in an imported file.
  errors: /\b(Attribute|Import|ModuleNotFound|Name|Syntax|Type)Error\b/,
};
