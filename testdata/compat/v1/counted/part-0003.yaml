gridsat: 1
size: 4
grid: |
  . . . .
  . . . .
  . . . .
  . . . .
rules:
  - {cage: r1c1 r1c2, value: 3}
  - {cage: r1c3 r2c3}
  - {thermometer: r2c1 r2c2}
  - {arrow: r3c2 r3c3, bulb: r4c4}
  - {allow: r1c3, values: [3, 4]}
  - {difference: r3c1 r4c1, value: 2, text: "a white dot"}
  - {forbid: r4c2, values: [1], text: "r4c2 is not 1"}
