# A case with no words checks the seed, and that the program's boards are sound.
criterion: board
cases:
  - { name: makes a random board from the seed, seed: 314, weight: 3 }
  - { name: accepts the lowest seed, seed: 1 }
  - { name: accepts the highest seed, seed: 9999 }
  - { name: refuses seed 0, seed: 0 }
  - { name: refuses seed 10000, seed: 10000 }
  - { name: refuses a negative seed, seed: -7, weight: 0.5 }
  # The handout does not mention text, so it counts for little.
  - { name: refuses text for a seed, seed: abc, weight: 0.25 }
  - { name: refuses text after a bad seed, seed: 0, secondSeed: abc, weight: 0.25 }
