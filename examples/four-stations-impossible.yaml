# four-stations.yaml with one rule more, which leaves no timetable.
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
  - {period: noon, rest: C}
