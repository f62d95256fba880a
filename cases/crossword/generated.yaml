# Drawn from ordinary words. The same seed always gives the same lists.
cases:
  - { name: mixed words, generate: { seed: 1, count: 2, words: 7 } }
  - { name: many mixed words, generate: { seed: 2, count: 2, words: 14 } }
  - { name: further mixed words, hidden: true, generate: { seed: 3, count: 2, words: 9 } }
