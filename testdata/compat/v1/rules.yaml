gridsat: 1
title: Lines and marks
author: gridsat
grid: |
  . . . .
  . . . .
  . . . .
  . . . .
cages: |
  a a b .
  . . b .
  . . . .
  . . . .
sums: {a: 3, b: none}
rules:
  - thermometer: r2c1 r2c2
  - {arrow: r3c2 r3c3, bulb: r4c4}
  - {allow: r1c3, values: [3, 4]}
  - {difference: r3c1 r4c1, value: 2, text: a white dot}
