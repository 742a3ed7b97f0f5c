gridsat: 2
size: 4
extra:
  shade: {cells: 4, columns: 2, values: 2}
  n: {cells: 1}
lowest: 0
grid: |
  0 . . .
  . . . .
  . . . .
  . . 3 .
extra-givens: {shade.r1c1: 1}
rules:
  - {relation: r1c1 r1c2, expression: "b - a in [1, 2]"}
  - {pairwise: r2c1 r2c2, tuples: [[2, 3], [3, 2], [3, 1]]}
  - {table: r1c2 r3c2 n, expression: "abs(a - b) == c"}
  - {sum: r1c4 r2c4 r2c4, value: -1, weights: [2, -1, -1], compare: ">"}
  - {equalsums: [r1c1 r1c2 r1c3 r1c4, r1c1 r2c1 r3c1 r4c1]}
  - {samevalues: [r1c1 r1c2, r2c3 r2c4]}
  - {regex: r4c1 r4c2 r4c3 r4c4, pattern: "[0-2]{2}3."}
  - automaton: r1c1
    then: [r4c3]
    start: [0]
    accept: [3]
    moves: [0 0 1 1, 1 break 2, 2 3 3]
  - {connected: shade, values: [1]}
  - {countdistinct: shade, counter: n}
  - {countequal: shade.r1c1 shade.r1c2 shade.r2c1, counter: n, value: 1}
  - {rank: r1c1 r1c2 r1c3 r1c4, among: [r2c1 r2c2 r2c3 r2c4, r3c1 r3c2 r3c3 r3c4], value: 1}
  - {distinctlines: [r1c1 r1c2 r1c3 r1c4, r1c1 r2c1 r3c1 r4c1]}
  - any:
      - {sight: [shade.r1c1 shade.r1c2], counter: n}
      - all:
          - {countingcircles: n}
          - {odd: r1c2}
    text: "seen or circled"
  - {forbid: r2c3, values: [1], text: "r2c3 is not 1"}
