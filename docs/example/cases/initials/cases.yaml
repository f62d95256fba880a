cases:
  - { name: examples, tests: tests/initials.py }
