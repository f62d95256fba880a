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
  - id: pseudocode
    name: Pseudocode
    points: 40
    from: staff
    jumpTo: [pseudocode, pseudo code, algorithm, design]
    items:
      - { id: no-base-case, text: The recursion has no base case, points: -10 }
      - { id: no-backtracking, text: A cell is not freed when its path fails, points: -6 }
      - { id: no-neighbours, text: The step to the eight neighbours is missing or wrong, points: -6 }
      - { id: no-refinement, text: The steps are not refined from an outline to the detail, points: -8 }
      - { id: search-only, text: "The seed, the board or the dialogue is left out", points: -4 }
      - { id: no-pseudocode, text: "There is no pseudocode, only prose or program text", points: -40 }
  - id: life-cycle
    name: "Life Cycle report: nine phases, code refinement, testing"
    points: 5
    from: staff
    headings:
      - Specification|Requirements
      - Design
      - Risk analysis|Risks|Risk
      - Verification
      - Coding|Implementation
      - Testing|Tests
      - Refining|Refinement
      - Production|Deployment
      - Maintenance
    items:
      - { id: phases-missing, text: Some of the nine phases are missing or empty, points: -2 }
      - { id: no-code-refinement, text: The code is not refined from the pseudocode, points: -1.5 }
      - { id: weak-testing, text: The tests give no inputs and results, points: -1.5 }

zeroFor: [no-recursion]

limits: { cpuSeconds: 2, memoryMb: 512, outputKb: 1024 }

# What it costs when staff accept a repair that the grader proposes. The handout does not say.
repair: { penalty: 5 }

# The daily penalty is the course's to set. Add `due`, `zone` and `percentPerDay`.
lateness: { percentPerDay: 0, cutOffDays: 7 }
