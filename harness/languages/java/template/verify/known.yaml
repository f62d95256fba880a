# Programs with known verdicts, for `grade verify`. Each is the model solution with a patch.
# One with no `finding` must get full automatic marks.
programs:
  - name: the model solution

  - name: rounds down
    finding: wrong-output
    patch: [{ replace: "(double) total / count", with: "(double) (total / count)" }]

  - name: keeps only the last score
    finding: wrong-output
    patch: [{ replace: "total +=", with: "total =" }]

  - name: divides by zero
    finding: wrong-output
    patch: [{ replace: "count > 0", with: "count >= 0" }]

  - name: always says the same
    finding: wrong-output
    patch: [{ replace: "count > 0", with: "count < 0" }]
    atMost: { output: 0.25 }
