# The last word of each list has one tempting place. In the last two cases it is legal; in the others it is not.
# Words such as `sushi` can cross at their first letter or a later one. A program that refuses one of those, or that
# starts in the top row, still gets to the last word.
cases:
  - { name: does not lie right of a word, words: [basket, sushi, kooky] }
  - { name: does not lie left of a word, words: [basket, kooky, sushi] }
  - { name: does not lie below a word, words: [buddy, dandelion, witch, frogs] }
  - { name: does not lie above a word, words: [buddy, dandelion, frogs, witch] }
  - { name: does not run on from a word, words: [planet, tub, toy] }
  - { name: does not run into a word, words: [planet, cup, ship] }
  - { name: does not start against a word, words: [monkey, mist, sap, up] }
  - { name: does not end against a word, words: [monkey, film, its, ash] }
  - { name: does not end against a word across, weight: 0.5, words: [monkey, smith, kudzu, tap] }
  - { name: minds what is above a first letter, weight: 0.5, words: [box, ably, exert, fits] }
  - { name: minds what is above a last letter, weight: 0.5, words: [cub, chalk, box, lid] }
  - { name: minds what is beside a first letter, weight: 0.5, words: [jam, judge, dip, ethos, fro] }
  - { name: minds what is beside a last letter, weight: 0.5, words: [jam, judge, dorky, elf, kit] }
  - { name: does not overwrite a letter, words: [monkey, unfit, wilds, cash] }
  - { name: crosses two words at once, words: [monkey, mist, sap, nap] }
  - { name: the handout's double crossing, words: [addle, apple, clowning, incline, plan, loon] }
