# Eight teams meet once each. A cell names the opponent of the team above it.
stations: [Ants, Bees, Cats, Does, Elks, Foxes, Gnus, Hares]
periods: 7
forbid:
  - {rest: all}
follow:
  - {if: {}, then: return, after: 0}         # if Ants play Bees, Bees play Ants
require:
  - {period: 7, from: Ants, to: Bees}        # the derby comes last
