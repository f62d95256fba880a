cases:
  - { name: one way, n: 13 }
  - { name: several ways, n: 325 }
  - { name: a square itself, n: 9 }
  - { name: twice a square, n: 18 }
