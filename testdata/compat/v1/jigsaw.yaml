gridsat: 1
size: 6
regions: |
  A A A B B B
  A C A B B D
  A C C C B D
  E C C D D D
  E E F F F D
  E E E F F F
grid: |
  . 6 . . . .
  3 . . . . .
  . . . . . .
  5 . 2 . . .
  . . 1 4 . .
  . . . . . .
