gridsat: 2
lowest: 0
grid: |
  0 . . .
  . . . 1
  . 2 . .
  . . 3 .
extra:
  shade: {values: 2}
rules:
  - {connected: shade, values: 1}
  - {count: shade, values: 1, min: 7, max: 7}
  - {allow: shade.r1c1 shade.r4c4, values: 1}
  - {sight: [shade.r1c1-shade.r1c4], counter: r1c3}
  - {sight: [shade.r4c4-shade.r1c4], counter: r4c3}
  - {relation: shade.r3c2 r3c2, expression: "a == b % 2"}
  - {allow: shade.r2c3, values: 1}
