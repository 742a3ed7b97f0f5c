package lookahead

import (
	"math"

	"github.com/gridsat/gridsat/sat"
)

// Each point of tightness leaves exp(-shrinkRate) of the search. Less favours the
// cuts with one strong half, and more those whose halves are even.
const shrinkRate = 0.028

// Choose returns a variable to cut on, in an examined cover that is not solved, and
// estimates the share of the search in which it is true. Among the smallest groups, it takes
// the one whose members leave the least search together, and returns its strongest member.
//
// A probe is judged by how much it tightens the cover. A group of two passes every
// deduction on, so one that the probe makes counts for it, and one that it uses up counts
// against it. A large group that becomes small counts too.
func (p *Prober) Choose(c *Cover) (best sat.Var, share float64) {
	sums := make([]counters, c.matrix.strips, MostVariables/setSize)
	for s := range sums {
		p.kernels.tightness(c.matrix.strip(s), c.groups, &sums[s])
	}
	pairs := 0
	for group := range c.groups.all {
		pairs += oneIf(len(group) == 2)
	}
	sizeOf := func(x candidate) float64 {
		return math.Exp(-shrinkRate * float64(sums[x/setSize].above(pairs, x%setSize)))
	}
	least := math.Inf(1)
	for group := range c.groups.all {
		if len(group) > int(c.groups[0]) {
			break
		}
		total, strongest, smallest := 0.0, group[0], math.Inf(1)
		for _, x := range group {
			size := sizeOf(x)
			total += size
			if size < smallest {
				strongest, smallest = x, size
			}
		}
		if total < least {
			best, share, least = c.vars[strongest], smallest/total, total
		}
	}
	return best, share
}
