# gridsat title: "Marks that other programs draw"
.Shape~4x4.~R1C1_1.Thermo~R1C2~R1C3.Cage~5~R2C1~R3C1.Renban~R3C3~R4C3.GreaterThan~R4C1~R4C2
