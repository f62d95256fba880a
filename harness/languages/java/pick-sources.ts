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

/** For choosing among files that declare the same type. Each weight outweighs the usual sum of those below it. */
const NEARNESS = {
  /** Java itself looks in the package first. */
  samePackage: 1000,
  /** For each leading folder that the two paths share: files of one project lie together. */
  sharedFolder: 20,
  /** For each folder below the shared ones: spare copies tend to be in subfolders. */
  extraFolder: -2,
  /** Breaks a tie between `Board.java` and `Board2.java`. */
  namedAfterType: 1,
};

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
  const candidates = [
    files.filter((file) => file.mains.includes(wanted)),
    files.filter((file) => file.mains.length > 0 && file.mentions.includes("in")),
    files.filter((file) => file.types.includes(wanted) && !file.mentions.includes("junit")),
    files.filter((file) => file.mains.length > 0),
  ].find((some) => some.length > 0);
  const [main, ...rivals] = (candidates ?? files).toSorted(likeliestFirst);
  if (!main) throw new Error("There is no Java file to choose from.");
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

/**
 * How likely `owner` is to be the file that `user` means by `type`. For `lab/src/Main.java`, in one package,
 * `lab/src/Board.java` scores 1000 + 40 + 1, and `lab/old/Board.java` 1000 + 20 - 2 + 1.
 */
function nearness(user: Surveyed, owner: Surveyed, type: string): number {
  const [from, to] = [user, owner].map(({ path }) => path.split("/").slice(0, -1)) as [string[], string[]];
  const differs = from.findIndex((segment, index) => segment !== to[index]);
  const shared = differs < 0 ? from.length : differs;
  const isNamed = fileName(owner.path) === javaFiles.mainFile(type);
  return (
    NEARNESS.samePackage * Number(user.package === owner.package) +
    NEARNESS.sharedFolder * shared +
    NEARNESS.extraFolder * (to.length - shared) +
    NEARNESS.namedAfterType * Number(isNamed)
  );
}
