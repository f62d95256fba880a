# Programs with known verdicts, for `grade verify`. Each is model/ with a patch.
# One with no `finding` must get full automatic marks.
x-text:
  - &step "spells(rest.substring(1), row + move[0], col + move[1])"
  - &on-board "row >= 0 && row < SIDE && col >= 0 && col < SIDE"
  - &start "spells(word.toUpperCase(), cell / SIDE, cell % SIDE)"
  - &letter "chance.nextInt(26)"
  - &range "seed < 1 || seed > 9999"
  - &found "boolean isFound = puzzle.contains(word);"
  - &retry 'while (!reply.matches("[yYnN]")) {'
  - &goodbye 'System.out.println("Terminating ...");'

programs:
  - name: the model solution
  - name: matches the sample's board
    patch: [{ replace: *letter, with: "chance.nextInt(27)" }]
  - name: has a generator of its own
    patch: [{ replace: *letter, with: "(int) (chance.nextDouble() * 26)" }]
  - name: tries neighbours in another order
    patch: [{ replace: *step, with: "spells(rest.substring(1), row - move[0], col - move[1])" }]
  - name: calls System.exit
    patch: [{ replace: *goodbye, with: 'System.out.println("Terminating ..."); System.exit(0);' }]
  - name: makes a Scanner for the word
    patch: [{ replace: "String word = keys.", with: "String word = new Scanner(System.in)." }]

  - name: never goes diagonally
    finding: false-missing
    patch:
      [
        {
          replace: *step,
          with: "move[0] * move[1] == 0 && spells(rest.substring(1), row + move[0], col + move[1])",
        },
      ]
  - { name: never goes north, finding: false-missing, patch: [{ replace: "{-1, 0}, ", with: "" }] }
  - { name: never goes south, finding: false-missing, patch: [{ replace: " {1, 0},", with: "" }] }
  - { name: never goes east, finding: false-missing, patch: [{ replace: "{0, 1}, ", with: "" }] }
  - { name: never goes west, finding: false-missing, patch: [{ replace: "{0, -1}, ", with: "" }] }
  - name: avoids the last column
    finding: false-missing
    patch: [{ replace: *on-board, with: "row >= 0 && row < SIDE && col >= 0 && col < SIDE - 1" }]
  - name: never starts in the last cell
    finding: false-missing
    patch: [{ replace: *start, with: "cell < 15 && spells(word.toUpperCase(), cell / SIDE, cell % SIDE)" }]
  - name: tries only the first start
    finding: false-missing
    patch:
      - replace: *start
        with: "cell == new String(letters).indexOf(word.toUpperCase().charAt(0)) && spells(word.toUpperCase(), cell / SIDE, cell % SIDE)"
  - name: finds only capitals
    finding: false-missing
    patch: [{ replace: "word.toUpperCase()", with: "word" }]
  - name: needs two letters
    finding: false-missing
    patch: [{ replace: *found, with: "boolean isFound = word.length() > 1 && puzzle.contains(word);" }]
  - name: never unmarks
    finding: [false-missing, wrong-marks]
    patch: [{ replace: "used[cell] = isSpelt;", with: "" }]
  - name: keeps the last word's marks
    finding: [false-missing, wrong-marks]
    patch: [{ replace: "java.util.Arrays.fill(used, false);", with: "" }]
  - name: leaves the last letter unmarked
    finding: wrong-marks
    patch: [{ replace: "used[cell] = isSpelt;", with: "used[cell] = isSpelt && rest.length() > 1;" }]
  - name: reuses cells
    finding: false-found
    patch: [{ replace: "used[cell] = true;", with: "" }]
  - name: stays on a cell
    finding: false-found
    patch: [{ replace: "rest.length() == 1;", with: 'rest.matches("(.)\\1*");' }]
  - name: wraps at the edge
    finding: false-found
    patch:
      [
        {
          replace: *step,
          with: "spells(rest.substring(1), (row + move[0] + SIDE) % SIDE, (col + move[1] + SIDE) % SIDE)",
        },
      ]
  - name: runs from one row into the next
    finding: false-found
    patch: [{ replace: *on-board, with: "row * SIDE + col >= 0 && row * SIDE + col < letters.length" }]
  - name: ignores the last letter
    finding: false-found
    patch: [{ replace: "rest.length() == 1;", with: "rest.length() <= 2;" }]
  - name: finds every word of one letter
    finding: false-found
    patch: [{ replace: *found, with: "boolean isFound = puzzle.contains(word) || word.length() == 1;" }]
  - name: finds every word after its first find
    finding: false-found
    patch:
      - { replace: 'String reply = "y";', with: 'String reply = "y"; boolean isFound = false;' }
      - { replace: *found, with: "isFound |= puzzle.contains(word);" }
  - name: expects the first letter to be there
    finding: crash
    patch:
      [
        {
          replace: *found,
          with: "puzzle.picture(false).charAt(puzzle.picture(false).indexOf(word.toUpperCase().charAt(0))); boolean isFound = puzzle.contains(word);",
        },
      ]
  - name: falls off the bottom
    finding: crash
    patch: [{ replace: *on-board, with: "row >= 0 && row <= SIDE && col >= 0 && col < SIDE" }]

  - {
      name: refuses 9999,
      finding: seed-range,
      patch: [{ replace: *range, with: "seed < 1 || seed >= 9999" }],
    }
  - { name: refuses 1, finding: seed-range, patch: [{ replace: *range, with: "seed <= 1 || seed > 9999" }] }
  - { name: takes 0, finding: seed-range, patch: [{ replace: *range, with: "seed < 0 || seed > 9999" }] }
  - {
      name: takes any seed,
      finding: seed-range,
      patch: [{ replace: *range, with: "seed == -1" }, { replace: '"\\d{1,9}"', with: '"-?\\d{1,9}"' }],
    }
  - name: checks the seed only once
    finding: seed-range
    patch:
      [
        {
          replace: "while (seed < 1 || seed > 9999) {",
          with: "for (int i = 0; i < 2 && (seed < 1 || seed > 9999); i++) {",
        },
      ]
  - name: reads text as a number
    finding: crash
    patch: [{ replace: 'typed.matches("\\d{1,9}")', with: "true" }]
  - name: reads text as a number after a seed out of range
    finding: crash
    patch: [{ replace: 'typed.matches("\\d{1,9}")', with: '(seed >= 0 || typed.matches("\\d{1,9}"))' }]
  - {
      name: ignores the seed,
      finding: wrong-board,
      patch: [{ replace: "new Random(seed)", with: "new Random()" }],
    }
  - {
      name: has a fixed seed,
      finding: wrong-board,
      patch: [{ replace: "new Random(seed)", with: "new Random(7)" }],
    }
  - {
      name: runs through the alphabet,
      finding: wrong-board,
      patch: [{ replace: *letter, with: "(seed + cell) % 26" }],
    }

  - name: quits on a bad reply
    finding: reply-handling
    patch: [{ replace: *retry, with: "while (reply == null) {" }]
  - name: asks again only once
    finding: reply-handling
    patch: [{ replace: *retry, with: 'if (!reply.matches("[yYnN]")) {' }]
  - name: quits on a capital Y
    finding: reply-handling
    patch: [{ replace: 'reply.equalsIgnoreCase("y")', with: 'reply.equals("y")' }]
  - name: never quits
    finding: reply-handling
    patch: [{ replace: 'reply.equalsIgnoreCase("y")', with: "reply != null" }]
  - name: says nothing of an absent word
    finding: reply-handling
    patch: [{ replace: '"There is no ''" + word + "'' on the board."', with: "" }]
  - name: says found and not found
    finding: reply-handling
    patch: [{ replace: "} else {", with: "} {" }]
  - name: marks with brackets
    finding: format
    patch: [{ replace: '"|<%c>| "', with: '"|[%c]| "' }]
  - name: makes an object for every word
    finding: class-design
    patch:
      [{ replace: *found, with: "puzzle = new WordSearch(seed); boolean isFound = puzzle.contains(word);" }]
  - name: never calls its recursion
    finding: no-recursion
    patch: [{ replace: *start, with: "letters[cell] == word.charAt(0)" }]

  - name: always finds
    finding: false-found
    atMost: { search: 0.1 }
    patch: [{ replace: *found, with: "boolean isFound = puzzle.contains(word) || true;" }]
  - name: never finds
    finding: false-missing
    atMost: { search: 0.1 }
    patch: [{ replace: *found, with: "boolean isFound = puzzle.contains(word) && false;" }]
