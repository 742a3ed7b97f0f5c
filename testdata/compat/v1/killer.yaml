gridsat: 1
title: A small killer
cages: |
  a a b b c c
  d e e f f c
  d d g g h h
  i j j k k h
  i i l m n n
  o o l m m n
sums: {a: 9, b: 3, c: 13, d: 10, e: 9, f: 7, g: 9, h: 6, i: 12, j: 3, k: 11, l: 10, m: 9, n: 12, o: 3}
