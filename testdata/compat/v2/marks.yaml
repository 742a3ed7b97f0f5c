gridsat: 2
title: Marks that other programs draw
grid: |
  1 . . .
  . . . .
  . . . .
  . . . .
rules:
  - {thermometer: r1c2 r1c3}
  - {cage: r2c1 r3c1, value: 5}
  - {renban: r3c3 r4c3}
  - {relation: r4c1 r4c2, expression: "a > b"}
