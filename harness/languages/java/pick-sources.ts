import type { TextFile } from "../../core/program.js";
import { fileName } from "../../support/file-names.js";
import { likeliestFirst, rivalDoubts } from "../copies.js";
import { sourceStem } from "../file-names.js";
import { javaFiles } from "./file-names.js";

/** What the compiler's parser saw in a file. */
export interface Surveyed extends TextFile {
  package: string;
  types: string[];
  /** The types that have a main method. */
  mains: string[];
  mentions: string[];
}

export interface Picked {
  /** The main class's qualified name. */
  main: string;
  files: Surveyed[];
  doubts: string[];
}

export function javaSources(texts: readonly TextFile[]): TextFile[] {
  return texts.filter(
    ({ path, text }) =>
      sourceStem(path, javaFiles) !== undefined &&
      !/^(module|package)-info/.test(fileName(path)) &&
      text.trim() !== "",
  );
}

/**
 * The main class and the files that it needs, which leaves out unit tests, drafts and second copies.
 * A file that does not parse may hide its main method, so its name is enough.
 */
export function pickSources(files: readonly Surveyed[], wanted: string): Picked {
  const [main, ...rivals] = [
    files.filter((file) => file.mains.includes(wanted)),
    files.filter((file) => file.mains.length > 0 && file.mentions.includes("in")),
    files.filter((file) => file.types.includes(wanted) && !file.mentions.includes("junit")),
    files.filter((file) => file.mains.length > 0),
    [...files],
  ]
    .find((candidates) => candidates.length > 0)!
    .sort(likeliestFirst) as [Surveyed, ...Surveyed[]];
  const picked = [main];
  const doubts = rivalDoubts(main, rivals);
  for (const file of picked) {
    for (const type of file.mentions) {
      if (picked.some((each) => each.types.includes(type))) continue;
      const owners = files.filter((each) => each.types.includes(type));
      const [owner, ...others] = owners.sort(
        (a, b) => nearness(file, b, type) - nearness(file, a, type) || likeliestFirst(a, b),
      );
      if (!owner) continue;
      picked.push(owner);
      doubts.push(
        ...rivalDoubts(
          owner,
          others.filter((other) => other.package === owner.package),
        ),
      );
    }
  }
  const name = main.mains.includes(wanted) ? wanted : (main.mains[0] ?? main.types[0] ?? wanted);
  return { main: main.package ? `${main.package}.${name}` : name, files: picked, doubts };
}

/** The same package counts most, then the same folder, then a file named after the type. */
function nearness(user: Surveyed, owner: Surveyed, type: string): number {
  const [from, to] = [user, owner].map(({ path }) => path.split("/").slice(0, -1)) as [string[], string[]];
  const differs = from.findIndex((segment, index) => segment !== to[index]);
  const shared = differs < 0 ? from.length : differs;
  const isNamed = fileName(owner.path) === javaFiles.mainFile(type);
  return (
    (user.package === owner.package ? 1000 : 0) + 20 * shared - 2 * (to.length - shared) + Number(isNamed)
  );
}
