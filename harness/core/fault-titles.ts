const TITLES = new Map([
  ["no-program", "No program was found"],
  ["does-not-build", "The program does not build"],
  ["crash", "The program crashes"],
  ["timeout", "The program does not finish"],
  ["output-limit", "The program prints too much"],
  ["memory-limit", "The program runs out of memory"],
  ["grader-error", "The grader could not judge this"],
  ["no-grid", "No grid is printed"],
  ["grid-size", "The grid is not 20 × 20"],
  ["stray-word", "The grid has a word that is not in the list"],
  ["disconnected", "Some letters are cut off from the rest"],
  ["missed-word", "A word that fits is left out"],
  ["wrong-board", "The board is wrong"],
  ["seed-range", "The range of seeds is wrong"],
  ["false-found", "A word that is not on the board is reported found"],
  ["false-missing", "A word on the board is not found"],
  ["wrong-marks", "A found word is not marked rightly"],
  ["reply-handling", "The dialogue goes wrong"],
  ["wrong-output", "The output is wrong"],
  ["wrong-result", "The function returns the wrong value"],
  ["no-function", "A function is missing or misnamed"],
  ["interface", "The program is not called as the handout asks"],
  ["skip-message", "Skipped words are not explained"],
  ["format", "The wording or drawing differs from the handout"],
  ["class-design", "The classes are not arranged as the handout asks"],
  ["style", "Readability"],
  ["paperwork", "Something to hand in is missing"],
  ["no-recursion", "The search is not recursive"],
]);

/** Faults whose topic deserves a title of its own. */
const TOPIC_TITLES = new Map([
  ["missed-word/never-crosses", "No two words ever cross"],

  ["paperwork/name", "No name at the top"],
  ["paperwork/own-tests", "The file does not run two tests of its own"],
  ["paperwork/output-file", "output.txt is missing or incomplete"],
  ["reply-handling/bad-reply", "A bad reply is not asked again"],
  ["reply-handling/silence", "Nothing is said of an absent word"],
  ["format/unclear", "The answer could not be read"],
  ["no-recursion/unclear", "The search may not be recursive"],
]);

/** A custom judge's own code serves as its title: `not-sorted` reads "Not sorted". */
export function faultTitle(code: string, topic?: string): string {
  if (topic === "unreadable") return "The output could not be read";
  if (code === "style" && topic) return `Readability: ${topic.replaceAll("-", " ")}`;
  return (
    TOPIC_TITLES.get(`${code}/${topic}`) ??
    TITLES.get(code) ??
    code.replaceAll("-", " ").replace(/^./, (letter) => letter.toUpperCase())
  );
}
