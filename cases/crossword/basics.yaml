# Short lists with one purpose each, so that one slip costs a few cases and not all of them. For the same
# reason, the words that set a case up cross in different ways: at first, middle and last letters.
cases:
  - { name: one word, weight: 0.5, words: [pencil] }
  - { name: crosses at a first letter, words: [garden, dusk] }
  - { name: crosses at a last letter, words: [dance, music] }
  - { name: three words in a chain, words: [bright, smugly, camp] }
  - { name: four words in a chain, words: [frozen, zips, swam, mud] }
  - { name: skips a word with no shared letter, words: [puzzle, mango] }
  - { name: needs both directions, words: [apple, jury, plate] }
  - { name: two words cross the first, words: [journey, plug, chest] }
  - { name: crosses an earlier word than the last, words: [blanket, clogs, ugh, ditzy] }
  - { name: tries a later shared letter, words: [thunder, chip, pals, hoard] }
  - { name: tries a letter's second place on the grid, words: [kayak, skids, dug, token] }
  - { name: tries a letter's second place in the word, words: [tax, thoughtlessness] }
  - { name: the handout's list, words: [addle, apple, clowning, incline, plan, burr] }
  - { name: a word listed twice, weight: 0.5, words: [river, oval, river] }
  - { name: a word and its prefix, weight: 0.5, words: [stream, plan, plane] }
  - { name: a one-letter word, weight: 0.5, words: [tiger, ugly, i] }
