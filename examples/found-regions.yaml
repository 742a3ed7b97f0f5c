gridsat: 2
found-regions: 4
grid: |
  1 2 . .
  2 . . .
  . . . 3
  . . . .
rules:
  - {clone: region.r1c1, copy: region.r2c3}
  - {countequal: region.r4c1-region.r4c4, counter: r4c1}
