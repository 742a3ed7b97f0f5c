gridsat: 2
size: 4
rules:
  - {relation: r1c1 r1c2, expression: "a * b == 12"}
  - {sum: r2c1 r3c1 r4c1, weights: [2, 1, -1], compare: ">=", value: 3}
  - {regex: r4c1-r4c4, pattern: ".*[34]1.*"}
  - any:
      - {even: r2c3 r3c3}
      - {equalsums: [r1c3 r2c3, r3c2]}
