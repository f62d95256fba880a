# Words given by `kind` are derived from whatever board the program prints.
criterion: search
cases:
  - { name: goes east, seed: 11, words: [{ kind: east }] }
  - { name: goes west, seed: 12, words: [{ kind: west }] }
  - { name: goes south, seed: 13, words: [{ kind: south }] }
  - { name: goes north, seed: 14, words: [{ kind: north }] }
  - { name: goes south-east, seed: 15, words: [{ kind: south-east }] }
  - { name: goes south-west, seed: 16, words: [{ kind: south-west }] }
  - { name: goes north-east, seed: 17, words: [{ kind: north-east }] }
  - { name: goes north-west, seed: 18, words: [{ kind: north-west }] }

  - name: starts anywhere in row 1
    seed: 21
    weight: 0.5
    separateGames: true
    words:
      - { kind: starts-at, cell: [1, 1] }
      - { kind: starts-at, cell: [1, 2] }
      - { kind: starts-at, cell: [1, 3] }
      - { kind: starts-at, cell: [1, 4] }
  - name: starts anywhere in row 2
    seed: 22
    weight: 0.5
    separateGames: true
    words:
      - { kind: starts-at, cell: [2, 1] }
      - { kind: starts-at, cell: [2, 2] }
      - { kind: starts-at, cell: [2, 3] }
      - { kind: starts-at, cell: [2, 4] }
  - name: starts anywhere in row 3
    seed: 23
    weight: 0.5
    separateGames: true
    words:
      - { kind: starts-at, cell: [3, 1] }
      - { kind: starts-at, cell: [3, 2] }
      - { kind: starts-at, cell: [3, 3] }
      - { kind: starts-at, cell: [3, 4] }
  - name: starts anywhere in row 4
    seed: 24
    weight: 0.5
    separateGames: true
    words:
      - { kind: starts-at, cell: [4, 1] }
      - { kind: starts-at, cell: [4, 2] }
      - { kind: starts-at, cell: [4, 3] }
      - { kind: starts-at, cell: [4, 4] }
  - name: ends in a corner
    seed: 25
    separateGames: true
    words: [{ kind: ends-at, cell: [1, 1] }, { kind: ends-at, cell: [4, 4] }]

  - { name: finds one letter, seed: 31, weight: 0.5, words: [{ kind: one-letter }] }
  - { name: finds a word in lower case, seed: 32, weight: 2, words: [{ kind: east, letterCase: lower }] }
  - { name: finds a word in mixed case, seed: 33, words: [{ kind: south, letterCase: mixed }] }
  - { name: follows a long path, seed: 34, words: [{ kind: path, length: 8 }] }
  - { name: follows a path through every cell, seed: 35, weight: 0.5, words: [{ kind: path, length: 16 }] }

  - { name: tries a later start, seed: 41, weight: 1.5, separateGames: true, words: [{ kind: later-start }] }
  - {
      name: backs out of a dead end,
      seed: 42,
      weight: 1.5,
      separateGames: true,
      words: [{ kind: backtrack }],
    }
  - {
      name: frees a cell when it backs out,
      seed: 43,
      weight: 1.5,
      separateGames: true,
      words: [{ kind: revisit }],
    }

  # An absent word earns its points only together with a present one, which is added when the case is played.
  - { name: refuses a letter that is not there, seed: 51, words: [{ kind: absent-letter }] }
  - {
      name: refuses an absent word of one letter,
      seed: 64,
      weight: 0.5,
      words: [{ kind: absent-one-letter }],
    }
  - { name: refuses a wrong last letter, seed: 53, weight: 1.5, words: [{ kind: wrong-last-letter }] }
  - { name: refuses a letter that is no neighbour, seed: 54, weight: 1.5, words: [{ kind: not-adjacent }] }
  - { name: does not reuse the first cell, seed: 55, weight: 1.5, words: [{ kind: reuses-first-cell }] }
  - { name: does not reuse a later cell, seed: 56, weight: 1.5, words: [{ kind: reuses-later-cell }] }
  - { name: does not come round to a used cell, seed: 60, words: [{ kind: closes-a-loop }] }
  - { name: does not stay on a cell, seed: 57, words: [{ kind: same-cell-twice }] }
  - { name: does not wrap at the edge, seed: 58, weight: 1.5, separateGames: true, words: [{ kind: wraps }] }
  - { name: refuses a word longer than the board, seed: 59, weight: 0.5, words: [{ kind: too-long }] }

  - name: clears the marks after a find
    seed: 61
    weight: 1.5
    words: [{ kind: east }, { kind: overlaps-last }, { kind: south }]
  - name: refuses a word after a find
    seed: 63
    weight: 1.5
    words: [{ kind: east }, { kind: absent-letter }]
  - name: clears the marks after a miss
    seed: 62
    words: [{ kind: wrong-last-letter }, { kind: overlaps-last }]

  - { name: mixed words, generate: { seed: 1, count: 2, words: 4 } }
  - { name: further mixed words, hidden: true, generate: { seed: 2, count: 2, words: 4 } }
