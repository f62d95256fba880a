// What a program's calls and text tell about the JVM that it needs.
import type { Routine } from "../../core/outline.js";
import type { BuildOrder } from "../../sandbox/toolchain.js";
import type { Program } from "./compile-program.js";
import type { Plan } from "./plan.js";

/** Calls that show hash codes to the program, which may then need them to differ. Those of text and numbers always do. */
const READS_HASH_CODES =
  /^java\.(util\.IdentityHashMap\.|lang\.System\.identityHashCode$)|(?<!^java\.lang\.(String|Character|Integer|Long|Double))\.hashCode$/;

/** Equal hash codes would hide a forgotten `hashCode` from a snippet that has one of these words. */
const MAY_HASH = /hash|distinct|Set|Map|groupingBy/i;

/** Calls with which a program can change a test's private fields, or its framework's. */
const BREAKS_ACCESS =
  /^java\.lang\.(reflect\.\w+\.(try)?[sS]etAccessible|invoke\.MethodHandles\.privateLookupIn)$/;

/** Calls whose effect outlasts a class loader. */
const LASTING_EFFECTS = new RegExp(
  "^java\\.(lang\\.(System\\.(setProp|clearProp|getProperties|setSecurity|load)|Runtime\\.(exec|addShutdownHook|load)|" +
    "Thread\\.setDefault|ProcessBuilder|reflect\\.|invoke\\.)|util\\.((Locale|TimeZone)\\.setDefault|logging|prefs|concurrent(?!\\.ThreadLocalRandom)))",
);

const SEEDED_GENERATOR = /\bnew\s+(java\.util\.)?Random\s*\(\s*[^\s)]/;

export interface ProgramTraits {
  readsHashes: boolean;
  breaksAccess: boolean;
  /** It needs a new JVM for every run. */
  hasLastingEffects: boolean;
  seedsGenerator: boolean;
  asksForLoader: boolean;
  readsResources: boolean;
  /** It could tell that several runs have one main thread, or leave something in that. */
  noticesThread: boolean;
}

export function findTraits(order: BuildOrder, plan: Plan, program: Program): ProgramTraits {
  const { files, outline } = program;
  const tests = plan.testFiles.flatMap((file) => plan.testSources(file));
  const texts = [...files, ...tests].map(({ text }) => text).concat(plan.snippets);
  const mayName = (word: string): boolean =>
    order.libraries.length > 0 || texts.some((text) => text.includes(word));
  const outsideHashCode = outline.filter(({ name }) => name !== "hashCode");
  return {
    readsHashes:
      uses(outsideHashCode, READS_HASH_CODES) ||
      order.tests.length > 0 ||
      plan.snippets.some((source) => MAY_HASH.test(source)),
    breaksAccess: uses(studentOutline(program), BREAKS_ACCESS),
    hasLastingEffects: uses(outline, LASTING_EFFECTS),
    seedsGenerator: files.some(({ text }) => SEEDED_GENERATOR.test(text)),
    asksForLoader: mayName("ClassLoader"),
    readsResources: mayName("Resource"),
    noticesThread: ["Thread", "StackTrace", "StackWalker"].some(mayName),
  };
}

/** Supplied code stays in the call graph, but what it uses is not the student's doing. */
export function studentOutline({ files, outline }: Program): Routine[] {
  const isOwn = ({ file }: Routine): boolean =>
    files.some(({ path, isSupplied }) => path === file && !isSupplied);
  return outline.map((routine) => (isOwn(routine) ? routine : { ...routine, uses: [] }));
}

export function uses(outline: readonly Routine[], pattern: RegExp): boolean {
  return outline.some((routine) => routine.uses.some(({ name }) => pattern.test(name)));
}
