# A roster that is not one person to each post.
staff: [Ann, Bob, Cleo, Dev]
posts: [early, night]
periods: 1..3
headcount: {early: 1..2, night: 1}
costs:
  - [person, early, night]
  - [Ann, 1, 5]
  - [Bob, 2, 3]
  - [Cleo, 4, 7]
  - [Dev, 3, 9]
total:
  - {each: person, min: 2, max: 2}
follow:
  - {if: {post: night}, not: {post: early}, each: person}
require:
  - {off: Bob, period: 1..2, penalty: 1}
