cases:
  - { name: starts empty, eval: new Tank(10).level() }
  - name: adds up
    eval: |
      Tank tank = new Tank(10);
      tank.fill(3);
      tank.fill(4);
      tank.level()
  - name: fills to the brim
    eval: |
      Tank tank = new Tank(10);
      tank.fill(10);
      tank.level()
  - { name: refuses too much, eval: new Tank(10).fill(11) }
