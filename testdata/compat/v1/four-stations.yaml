# Four stations and no profits. Exactly two timetables meet these rules.
stations: [A, B, C, D]
periods: [morning, noon, afternoon, evening]
box: 2x2
require:
  - {period: morning, from: B, to: A}
  - {period: morning, from: D, to: B}
  - {period: noon, from: C, to: A}
  - {period: noon, from: A, to: B}
  - {period: afternoon, rest: B}
  - {period: evening, rest: A}
  - {period: evening, rest: D}
