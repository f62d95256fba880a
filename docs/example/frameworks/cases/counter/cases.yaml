# Put junit-platform-console-standalone-VERSION.jar in a folder lib/ beside this file.
cases:
  - { name: unit, tests: tests/CounterTest.java }
