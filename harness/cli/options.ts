import { Option } from "commander";

export function casesOption(): Option {
  return new Option("--cases <dir>", "the assignments' cases (default: ./cases, else the bundled ones)");
}

export function sandboxOption(): Option {
  return new Option("--sandbox <mode>", "isolate students' code")
    .choices(["auto", "require", "off"])
    .default("auto");
}
