gridsat: 1
title: "A small killer"
size: 6
grid: |
  . . . . . .
  . . . . . .
  . . . . . .
  . . . . . .
  . . . . . .
  . . . . . .
rules:
  - {cage: r1c1 r1c2, value: 9}
  - {cage: r1c3 r1c4, value: 3}
  - {cage: r1c5 r1c6 r2c6, value: 13}
  - {cage: r2c1 r3c1 r3c2, value: 10}
  - {cage: r2c2 r2c3, value: 9}
  - {cage: r2c4 r2c5, value: 7}
  - {cage: r3c3 r3c4, value: 9}
  - {cage: r3c5 r3c6 r4c6, value: 6}
  - {cage: r4c1 r5c1 r5c2, value: 12}
  - {cage: r4c2 r4c3, value: 3}
  - {cage: r4c4 r4c5, value: 11}
  - {cage: r5c3 r6c3, value: 10}
  - {cage: r5c4 r6c4 r6c5, value: 9}
  - {cage: r5c5 r5c6 r6c6, value: 12}
  - {cage: r6c1 r6c2, value: 3}
