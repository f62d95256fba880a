cases:
  - { name: a word as wide as the grid, words: [counterrevolutionary] }
  - { name: a word too long for the grid, weight: 0.5, words: [incomprehensibilities] }
  - { name: skips a long word and goes on, weight: 0.5, words: [shimmer, incomprehensibilities, lamp] }
  - { name: crosses in the first column, words: [uncharacteristically, mud] }
  - { name: crosses in the last column, words: [uncharacteristically, joy] }

  # Where the first word lies is free, so each list counts down in length. From any central start, one word
  # overshoots the edge by a single cell and the next fits exactly.
  - { name: the bottom edge, weight: 2, words: [junk, inappropriate, inaccessible, incorporate, indicators] }
  - { name: the top edge, weight: 2, words: [kayak, consistently, confidently, completely, correctly] }
  - {
      name: the right edge,
      weight: 2,
      words: [bug, bumpy, presentations, preservation, persistence, protection],
    }
  - { name: the left edge, weight: 2, words: [pub, pudgy, entertaining, interesting, correcting, answering] }

  # The same, for a program that starts in the top left corner.
  - { name: the far right edge, words: [jib, bump, psychophysiological, psychopathological] }
  - { name: the far bottom edge, words: [fed, flu, ump, psychophysiological, psychopathological] }

  # Tests for neighbours are easily off by one at an edge.
  - { name: minds a neighbour in the first column, weight: 0.5, words: [uncharacteristically, bud, gown] }
  - { name: minds a neighbour in the last column, weight: 0.5, words: [hypercholesterolemia, jaw, fizz] }
  - { name: minds neighbours in the last row, weight: 0.5, words: [jib, juxtaposed, dry, elk, swig, fin] }
  - { name: minds neighbours in the first row, weight: 0.5, words: [sly, backgrounds, bit, axe, chew, jet] }
  - { name: minds neighbours a row lower, weight: 0.5, words: [cab, countryside, elf, daw, ilk, ska] }
  - { name: minds neighbours a row higher, weight: 0.5, words: [dim, background, bet, axe, chew, jet] }
  - { name: opposite edges are no neighbours, weight: 0.5, words: [uncharacteristically, joy, bud] }
