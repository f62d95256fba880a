title: Powers by recursion
rules:
  recursive: [power]
  forbid: [pow, math, while]
rubric:
  # `no-recursion` is not listed, so it has its default cost: half of the points.
  - { id: results, name: Right results, points: 10, deductions: { forbidden: 2 } }
