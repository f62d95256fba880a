// Letters that are part of the drawing, not of any word.

const BORDER_RUN = 10;

const isLetter = (char = ""): boolean => /[a-z]/i.test(char);

/** Some programs fill empty cells with a letter, such as X. */
export function withoutLetterBlanks(lines: string[]): string[] {
  const filler = /([a-zA-Z])(?:[ |]{0,3}\1){14}/.exec(lines.join("\n"))?.[1];
  const isRow = (line: string): boolean => line.split(filler!).length > 5;
  if (!filler || lines.filter(isRow).length < 10) return lines;
  return lines.map((line) => (isRow(line) ? line.replaceAll(filler, ".") : line));
}

/** No word has one letter ten times running, so such a run across or down is a border. */
export function withoutLetterBorders(page: readonly string[]): string[] {
  const lines = page.map((line) => line.replace(/([a-z])(?: ?\1){9,}/gi, (run) => run.replace(/\S/g, "=")));
  for (let top = 0; top + BORDER_RUN <= lines.length; top++) {
    const text = lines[top]!;
    for (let x = text.search(/[a-z]/i); x >= 0 && x < text.length; x++) {
      const letter = text[x];
      const startsRun =
        letter !== " " && lines[top + BORDER_RUN - 1]![x] === letter && lines[top - 1]?.[x] !== letter;
      if (!startsRun || !isLetter(letter)) continue;
      let bottom = top;
      while (lines[bottom]?.[x] === letter) bottom++;
      // Equal messages line up too, but a border has no letter beside it on most rows.
      const lone = lines
        .slice(top, bottom)
        .filter((line) => !isLetter(line[x - 1]) && !isLetter(line[x + 1]));
      for (let row = top; lone.length >= BORDER_RUN && row < bottom; row++) {
        lines[row] = `${lines[row]!.slice(0, x)}|${lines[row]!.slice(x + 1)}`;
      }
    }
  }
  return lines;
}
