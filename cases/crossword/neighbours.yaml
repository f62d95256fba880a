# The last word of each list has one tempting place. In the last two cases it is legal; in the others it is not.
cases:
  - { name: does not lie right of a word, words: [basket, sun, kid] }
  - { name: does not lie left of a word, words: [basket, kid, sun] }
  - { name: does not lie below a word, words: [fox, flung, nib, gap] }
  - { name: does not lie above a word, words: [fox, flung, gap, nib] }
  - { name: does not run on from a word, words: [planet, tub, toy] }
  - { name: does not run into a word, words: [planet, cup, ship] }
  - { name: does not start against a word, words: [monkey, mist, sap, up] }
  - { name: does not end against a word, words: [monkey, film, its, ash] }
  - { name: minds what is above a first letter, weight: 0.5, words: [box, bug, xylem, ice] }
  - { name: minds what is above a last letter, weight: 0.5, words: [cub, chalk, box, lid] }
  - { name: minds what is beside a first letter, weight: 0.5, words: [jam, judge, dip, ethos, fro] }
  - { name: minds what is beside a last letter, weight: 0.5, words: [jam, judge, dorky, elf, kit] }
  - { name: does not overwrite a letter, words: [monkey, mist, sap, cup] }
  - { name: crosses two words at once, words: [monkey, mist, sap, nap] }
  - { name: the handout's double crossing, words: [addle, apple, clowning, incline, plan, loon] }
