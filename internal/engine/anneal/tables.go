package anneal

import (
	"context"
	"math"
	"slices"

	"github.com/gridsat/gridsat/internal/engine/belief"
	"github.com/gridsat/gridsat/sat"
)

const (
	biasSweeps, biasBoldness = 40, 0.9
	// biasPower tempers the estimates. At 1 the search stops visiting unlikely
	// candidates, a few of which every solution has.
	biasPower = 0.6
	// biasCopies is how often a candidate of average weight is listed among the
	// proposals. More follows the weights closer, and misses the cache more.
	biasCopies = 3
	// maxBiased limits the variables, so that setting up takes a fraction of a second.
	maxBiased = 1 << 19
)

// bias proposes likely candidates more often. It steers the search toward
// crowded regions of solutions, where it stays mobile with few holes.
func (s *Search) bias(ctx context.Context) {
	if s.biased = true; len(s.groupsOf) > maxBiased {
		return
	}
	network := belief.New(s.formula)
	network.Focus(network.Covered(), slices.Repeat([]float32{1}, len(s.groupsOf)))
	for sweep := 0; sweep < biasSweeps && ctx.Err() == nil; sweep++ {
		network.Sweep(biasBoldness)
	}
	s.weighProposals(func(v sat.Var) float64 { return math.Pow(float64(network.Share(v)), biasPower) }, biasCopies)
}

// weighProposals lists each group's members in proportion to their weights, and each at
// least once.
func (s *Search) weighProposals(weight func(sat.Var) float64, copies int) {
	weights := make([]float64, len(s.groupsOf))
	for v := range weights {
		weights[v] = weight(sat.Var(v))
	}
	s.proposals, s.spans = make([]sat.Var, 0, s.families*len(s.groupsOf)*copies), s.spans[:0]
	for _, group := range s.formula.Groups {
		total := 0.0
		for _, lit := range group.Lits {
			total += weights[lit.Var()]
		}
		start, scale := len(s.proposals), float64(copies*len(group.Lits))/total
		for _, lit := range group.Lits {
			s.proposals = append(s.proposals, lit.Var())
			for extra := weights[lit.Var()]*scale - 1; extra >= 0.5; extra-- {
				s.proposals = append(s.proposals, lit.Var())
			}
		}
		s.spans = append(s.spans, span{uint32(start), uint32(len(s.proposals) - start)})
	}
}
