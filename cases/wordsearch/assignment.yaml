title: Recursive word search
judge: wordsearch
language: java
main: WordSearchTest

parts:
  - id: program
    name: the program
    match: ["*.java", "*.java.txt"]
    expected: [WordSearchTest.java, WordSearch.java]
  - id: report
    name: the Software Life Cycle report
    match: ["*.pdf", "*.doc", "*.docx", "*.odt", "*.rtf", "*.pages", "*slc*", "*report*", "*cycle*"]

total: 100
rubric:
  - { id: search, name: Finds and marks words, points: 34, from: cases }
  - { id: board, name: Seed and board, points: 6, from: cases }
  - { id: dialogue, name: Dialogue and format, points: 7, from: cases, deductions: { format: 2 } }
  - { id: design, name: Class design, points: 3, from: checks, deductions: { class-design: 3, interface: 1 } }
  - { id: style, name: Coding standards, points: 4, from: checks, deductions: { style: 4 } }
  - { id: hand-in, name: Report handed in, points: 1, from: checks, deductions: { paperwork: 1 } }
  - { id: pseudocode, name: Pseudocode, points: 40, from: staff }
  - {
      id: life-cycle,
      name: "Life Cycle report: nine phases, code refinement, testing",
      points: 5,
      from: staff,
    }

zeroFor: [no-recursion]

limits: { cpuSeconds: 2, memoryMb: 512, outputKb: 1024 }

# The daily penalty is the course's to set. Add `due`, `zone` and `percentPerDay`.
lateness: { percentPerDay: 0, cutOffDays: 7 }
