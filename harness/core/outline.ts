/** A call, as the compiler resolved it. */
export interface Use {
  /** `java.util.Scanner.nextLine`. A constructor is named `<init>`. */
  name: string;
  line: number;
  /** How many loops it is inside. */
  loopDepth: number;
}

/** A node of a Java program's call graph. A `class` stands for its field initialisers. */
export interface Routine {
  kind: "class" | "method" | "lambda";
  name: string;
  /** The top-level class that it is written in. */
  owner: string;
  file: string;
  line: number;
  /** The routines that it may call, as positions in the outline. Branches that a constant rules out are omitted. */
  calls: number[];
  uses: Use[];
  /** Whether it compares characters or strings, neither of them constant. */
  comparesText: boolean;
}
