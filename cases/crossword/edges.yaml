cases:
  - { name: a word as wide as the grid, words: [counterrevolutionary] }
  - { name: a word too long for the grid, weight: 0.5, words: [incomprehensibilities] }
  - { name: skips a long word and goes on, weight: 0.5, words: [shimmer, incomprehensibilities, moat] }
  - { name: crosses in the first column, words: [uncharacteristically, mud] }
  - { name: crosses in the last column, words: [uncharacteristically, joy] }

  # Where the first word lies is free, so each list counts down in length. From any central start, one word
  # overshoots the edge by a single cell and the next fits exactly.
  - { name: the bottom edge, words: [jazz, jurisdiction, judiciously, joyfulness, justified] }
  - { name: the top edge, words: [yak, consistently, confidently, completely, correctly] }
  - { name: the right edge, words: [bug, bump, presentations, preservation, persistence, protection] }
  - { name: the left edge, words: [pub, plug, entertaining, interesting, correcting, answering] }
