# Programs with known verdicts, for `grade verify`. Each is the model solution with a patch.
# One with no `finding` must get full automatic marks.
programs:
  - name: the model solution

  - name: rounds down
    finding: [wrong-output, wrong-result]
    patch: [{ replace: "sum(scores) / len(scores)", with: "sum(scores) // len(scores)" }]

  - name: keeps only the last score
    finding: wrong-output
    patch: [{ replace: "scores.append(int(line))", with: "scores = [int(line)]" }]

  - name: divides by zero
    finding: crash
    patch: [{ replace: "if scores:", with: "if True:" }]

  - name: always says the same
    finding: wrong-output
    patch: [{ replace: "if scores:", with: "if False:" }]
    atMost: { output: 0.4 }
