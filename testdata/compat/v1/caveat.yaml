gridsat: 1
caveat: "drawings"
size: 4
grid: |
  2 . 1 .
  . . . 3
  4 . . .
  . 2 . .
