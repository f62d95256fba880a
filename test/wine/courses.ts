// Small courses of what Windows does differently. In each, a student's name says what is special about their work.
import { zipOf } from "../helpers/zips.js";
import type { Files } from "./systems.js";

const COPY_CASES = `cases:
  - { name: arguments, argv: ["Łódź 李", out.txt], input: ["Zoë 王"] }
  - { name: own file, argv: [b, sub.txt], input: [x], files: { words.txt: "żółw\\nend\\n" } }
`;

const COPY_PY = `import sys
from helper import shout
print("Hello", shout(input("Name: ")), sys.argv[1])
out = open(sys.argv[2], "w")
for line in open("words.txt"):
    out.write(shout(line))
`;

const COPY_JAVA = `import java.io.*; import java.nio.file.*; import java.util.*;
public class Copy {
  public static void main(String[] args) throws IOException {
    System.out.print("Name: ");
    System.out.printf("Hello %s %s%n", Helper.shout(new Scanner(System.in).nextLine()), args[0]);
    Scanner unclosed = new Scanner(new File("words.txt"));
    try (PrintWriter out = new PrintWriter(args[1])) {
      while (unclosed.hasNextLine()) out.println(Helper.shout(unclosed.nextLine()));
    }
  }
}
`;

/** Each is another file than the assignment's on Linux, and the same on Windows. */
const CLASHING = { "Words.txt": "mine\n", "OUT.txt": "old\n" };
const REFUSED = { "why?.txt": "", "aux.txt": "", "notes.": "", "a:b/c.txt": "", "x.txt": "", "X.txt": "" };

export function under(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
}

export const PYTHON_CASES = under("cases/copy", {
  "cases.yaml": COPY_CASES,
  "model/copy_words.py": COPY_PY,
  "supplied/helper.py": "def shout(text):\n    return text.upper()\n",
  "supplied/words.txt": "café\n",
});

export const JAVA_CASES = under("cases/copy", {
  "cases.yaml": COPY_CASES,
  "model/Copy.java": COPY_JAVA,
  "supplied/Helper.java": "class Helper { static String shout(String text) { return text.toUpperCase(); } }",
  "supplied/words.txt": "café\n",
});

export const PYTHON_WORK = { "copy_words.py": COPY_PY };
export const JAVA_WORK = { "Copy.java": COPY_JAVA };

export async function pythonClass(): Promise<Files> {
  const split = { "copy_words.py": "import rest\n", "rest.py": COPY_PY };
  const after = (code: string) => `${COPY_PY}${code}\n`;
  return under("class", {
    "ada/copy_words.py": COPY_PY.replaceAll("\n", "\r\n"),
    "ada-clashing.zip": await zipOf({ ...PYTHON_WORK, ...CLASHING, "Helper.py": "" }),
    "ada-refused.zip": await zipOf({ ...PYTHON_WORK, ...REFUSED }),
    "ada-folder.zip": await zipOf(under("Lab 2: why?", { ...split })),
    "Zoë 李/copy_words.py": COPY_PY,
    "ada-clears/copy_words.py": `import os\nos.system("cls" if os.name == "nt" else "clear")\n${COPY_PY}`,
    "ada-csv/copy_words.py": `import csv\n${COPY_PY.replace("out.write(shout(line))", "csv.writer(out).writerow([shout(line.strip())])")}`,
    "getpass/copy_words.py": `import getpass\n${COPY_PY.replace("input(", "getpass.getpass(")}`,
    "crash/copy_words.py": after("1 / 0"),
    "flood/copy_words.py": after("while True: print('x' * 99)"),
    "loop/copy_words.py": after("while True: pass"),
    "recursion/copy_words.py": after("sys.setrecursionlimit(5000)\ndef down(n): return down(n + 1)\ndown(0)"),
    "wrong-file/copy_words.py": COPY_PY.replace("shout(line)", "line"),
  });
}

export async function javaClass(): Promise<Files> {
  const before = (code: string) => COPY_JAVA.replace("Scanner unclosed", `${code} Scanner unclosed`);
  return under("class", {
    "ada/Copy.java": COPY_JAVA.replaceAll("\n", "\r\n"),
    "ada-odd-names.zip": await zipOf({
      ...under("Lab 2: why?", { ...CLASHING, ...REFUSED }),
      "Lab 2: why?/Copy.java": COPY_JAVA.replace("args[0]", "First.of(args)"),
      "Lab 2: why?/First.java": "class First { static String of(String[] all) { return all[0]; } }",
    }),
    "crash/Copy.java": before("args[2].length();"),
    "loop/Copy.java": before("while (args.length > 0) {}"),
    "typo/Copy.java": before("żółw"),
  });
}

const AREA = "def area(w, h):\n    return w * h\n\nif __name__ == '__main__':\n    print(area(2, 3))\n";

export const UNITTEST_COURSE: Files = {
  "cases/area/cases.yaml": `cases:
  - { name: unit, tests: test_area.py }
  - { name: snippet, eval: "[area(n, 2) for n in range(3)]" }
`,
  "cases/area/model/area.py": AREA,
  "cases/area/tests/test_area.py": `import subprocess, sys, unittest
from area import area

class AreaTest(unittest.TestCase):
    def test_square(self):
        self.assertEqual(area(3, 3), 9)

    def test_program(self):
        for command in (sys.executable, "python", "python3"):
            self.assertEqual(subprocess.check_output([command, "area.py"], text=True), "6\\n")

    def test_program_in_a_shell(self):
        self.assertEqual(subprocess.getoutput("python3 area.py"), "6")
`,
  "class/ada/area.py": AREA,
  "class/adds/area.py": AREA.replace("*", "+"),
};
