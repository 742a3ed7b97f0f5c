# The profits by period in profits.csv, with a rule of each kind.
profits: profits.csv
box: 2x2
require:
  - {period: morning, from: Hillside, to: Central}
forbid:
  - {to: Airport, from: Harbour, period: [morning, evening]}
frequency:
  - {rest: Central, period: [noon, afternoon], min: 1}
