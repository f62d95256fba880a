title: Crossword builder
judge: crossword
language: python
main: a2.py

parts:
  - { id: program, name: the program, match: ["*.py", "*.py.txt"], expected: [a2.py] }
  - { id: output, name: the output of your tests, match: ["*output*.txt"], expected: [output.txt] }

total: 10
rubric:
  - id: placement
    name: Correct output
    points: 9
    from: cases
    deductions: { interface: 0.5, skip-message: 0.25 }
  - id: documentation
    name: Documentation and readability
    points: 1
    from: checks
    deductions: { paperwork: 0.6, style: 0.4 }

limits: { cpuSeconds: 2, memoryMb: 512, outputKb: 1024 }

# What it costs when staff accept a repair that the grader proposes. The handout does not say.
repair: { penalty: 1 }

# The handout sets no penalty. Add `due`, `zone` and `percentPerDay` for your course.
lateness: { percentPerDay: 0 }
