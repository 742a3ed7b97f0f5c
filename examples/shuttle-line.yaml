# Six stations, where shuttles come back and one station rests at a time.
profits: shuttle-profits.csv
total:
  - {rest: all, each: period, max: 1}
follow:
  - {if: {from: Central, to: Airport}, then: return, after: 1}
  - {if: {from: Harbour, period: 06:00..12:00}, then: return, after: 1..2, penalty: 15}
