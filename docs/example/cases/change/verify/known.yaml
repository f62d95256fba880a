programs:
  - name: the model solution

  - name: forgets the nickel
    finding: wrong-output
    patch: [{ replace: "(25, 10, 5, 1)", with: "(25, 10, 1)" }]

  - name: misses an exact coin
    finding: wrong-result
    patch: [{ replace: "cents >= coin", with: "cents > coin" }]
    atMost: { function: 0 }

  - name: accepts a negative amount
    finding: wrong-output
    patch: [{ replace: "cents < 0", with: "False" }]
