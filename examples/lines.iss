# A 4x4 in the text of Interactive Sudoku Solver.
.Shape~4x4
.Cage~4~R1C1~R1C2
.Thermo~R2C1~R3C1~R4C1
.Or
  .BlackDot~R2C3~R2C4
  .Arrow~R4C4~R3C3~R4C3
.End
.~R1C3_4~R3C2_1
