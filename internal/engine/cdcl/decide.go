package cdcl

import "github.com/gridsat/gridsat/sat"

const (
	// shortlist is how much of the top of the heap a decision looks at.
	shortlist = 255
	// helperSize is the group size that a variable in no group is rated by. More
	// leaves the helpers of sums and lines to be decided after the candidates.
	helperSize = 8
	// phaseBonus trades returning to the last assignment against trusting the estimates.
	phaseBonus = 2
	// leastShare gives a weight to the candidates that have no estimate.
	leastShare = 1e-4
)

// pick returns the next decision, or noLit if every variable has a value.
func (s *Solver) pick() sat.Lit {
	if len(s.trail) == len(s.origins) {
		return noLit
	}
	if lit := s.dive(); lit != noLit {
		return lit
	}
	for s.values[s.order.heap[0].Lit()] != isOpen {
		s.order.dropFirst()
	}
	v := s.bestScoring()
	// Setting a candidate true clears many others, where setting it false may clear none.
	if id, _ := s.groups.smallestGroup(v); id != noGroup {
		return s.heaviest(id)
	}
	return s.order.phase[v]
}

// bestScoring divides each variable's activity by the square of its smallest group's
// size. In a group of two, either outcome sets a candidate true. That halves
// the conflicts that activity alone would take.
func (s *Solver) bestScoring() sat.Var {
	best, top := s.order.heap[0], 0.0
	for _, v := range s.order.heap[:min(shortlist, len(s.order.heap))] {
		if s.order.activity[v] <= 4*top || s.values[v.Lit()] != isOpen {
			continue
		}
		_, size := s.groups.smallestGroup(v)
		if score := s.order.activity[v] / float64(size) / float64(size); score > top {
			best, top = v, score
		}
	}
	return best
}

const noGroup = -1

// smallestGroup returns the exactly-one group of an open variable that has the
// fewest open members.
func (g *groups) smallestGroup(v sat.Var) (id, size int32) {
	id, size = noGroup, optional/2
	for other := range g.groupsOf(v) {
		if open := g.counters[other].size(); open < size {
			id, size = other, open
		}
	}
	if id == noGroup {
		return noGroup, helperSize
	}
	return id, size
}

// heaviest returns the likeliest open member of a group.
func (s *Solver) heaviest(id int32) sat.Lit {
	best, top := noLit, float32(0)
	for _, lit := range s.groups.membersOf(id) {
		weight := s.estimates.shares[lit.Var()] + leastShare
		if s.order.phase[lit.Var()] == lit {
			weight *= phaseBonus
		}
		if s.values[lit] == isOpen && (best == noLit || weight > top) {
			best, top = lit, weight
		}
	}
	return best
}
