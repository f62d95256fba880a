# `replies` are typed at the "another word?" prompts. Where words are lacking, easy ones are supplied.
criterion: dialogue
cases:
  - name: the handout's game
    seed: 9999
    words: [yoda, Fox, add]
    replies: [what?, 5, y, y, n]
  - { name: ends on n, seed: 52, replies: [n] }
  - { name: goes on after y, seed: 52, replies: [y, y, n] }
  - { name: takes capital Y and N, seed: 52, replies: [Y, N] }
  - { name: asks again after a bad reply, seed: 52, replies: [maybe, n] }
  - { name: asks again however often, seed: 52, replies: [q, 7, "?", ok, x, y, z, n] }
  - { name: says when a word is absent, seed: 52, words: [{ kind: absent-letter }], replies: [n] }
