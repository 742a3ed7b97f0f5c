# Each key that schedule files gained beside version 2 of the puzzle file.
stations: [Quay, Mill, Park]
periods: [06:00, 09:00, 12:00, 15:00]
balance: nearest
cyclic: true
missing: 4
profits:
  - [from, to, profit]
  - [Quay, Mill, 12.5]
  - [Mill, Quay, 9]
  - [Mill, Park, 7]
  - [Park, Quay, 15]
  - [Park, Mill, 3]
forbid:
  - {rest: Quay}
require:
  - {period: 06:00, from: Quay, to: Park, penalty: 2}
frequency:
  - {from: Park, to: Quay, max: 1, penalty: 1.5}
total:
  - {rest: all, each: from, window: 2, max: 1}
  - {period: 06:00..12:00, from: Mill, to: Park, min: 2, penalty: 3}
follow:
  - {if: {from: Quay, to: Mill}, then: return, after: 1..2}
  - {if: {rest: Park}, not: {to: Mill, from: Park}, after: 1}
