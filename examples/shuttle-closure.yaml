# The shuttle line, with one route closed all day. Plan it with
# --keep shuttle-timetable.csv, to change as little as possible.
profits: shuttle-profits.csv
balance: nearest
forbid:
  - {from: Market, to: College}
total:
  - {rest: all, each: period, max: 1}
follow:
  - {if: {from: Central, to: Airport}, then: return, after: 1}
  - {if: {from: Harbour, period: 06:00..12:00}, then: return, after: 1..2, penalty: 15}
