# Five nurses on three shifts for a week. A request is a rule with a penalty.
staff: [Ann, Bob, Cleo, Dev, Eve]
periods: [Mon, Tue, Wed, Thu, Fri, Sat, Sun]
headcount: {early: 2, late: 1, night: 1}
amounts: cost
total:
  - {each: person, min: 5, max: 6}                     # shifts a week
  - {post: night, each: person, max: 2}
follow:
  - {if: {post: night}, not: {post: early}, each: person}
forbid:
  - {person: Eve, post: night}
  - {person: Bob, period: Mon..Wed, post: early, penalty: 2}
require:
  - {off: Ann, period: Sat..Sun, penalty: 5}
  - {off: Cleo, period: Sat, penalty: 3}
  - {off: Dev, period: Wed, penalty: 4}
