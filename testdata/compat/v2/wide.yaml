gridsat: 2
size: 5
rows: 2
columns: 4
symbols: W O R D S
grid: |
  W O . .
  R . . W
rules:
  - {cage: r1c3 r1c4, value: 8}
---
gridsat: 2
size: 2
rows: 2
columns: 3
free: true
rules:
  - {count: grid, values: 2, min: 5}
