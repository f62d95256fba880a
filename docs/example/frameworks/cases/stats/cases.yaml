cases:
  - name: unit
    tests: tests/test_stats.py
    overrides:
      - { match: "test_median*", weight: 2 }
      - { match: test_mean_of_large_numbers, hidden: true }
