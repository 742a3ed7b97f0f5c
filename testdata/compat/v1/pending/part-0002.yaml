gridsat: 1
size: 4
grid: |
  . . 1 .
  . . . 3
  4 . . .
  . 2 . .
rules:
  - {forbid: r1c1, values: [2], text: "r1c1 is not 2"}
