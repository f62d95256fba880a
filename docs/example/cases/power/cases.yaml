cases:
  - { name: the power 0, call: power, args: [7, 0] }
  - { name: an odd power, call: power, args: [3, 5] }
