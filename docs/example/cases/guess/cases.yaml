cases:
  - name: right at once
    draws: { from: 1, to: 100, values: [37] }
    input: [37]
    expect: { contains: [correct], lacks: [too high, too low] }
  - name: too high first
    draws: { from: 1, to: 100, values: [37] }
    input: [50, 37]
    expect: { contains: [too high, correct], lacks: [too low] }
