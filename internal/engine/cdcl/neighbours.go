package cdcl

import (
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// neighbourLists caches the neighbours of each variable that has been true: the
// variables that share a group with it. One list is faster to clear than four groups
// that overlap.
type neighbourLists struct {
	lits []sat.Lit
	// spans has, by variable, its place in lits.
	spans []span
}

type span struct{ start, end int32 }

// clearNeighbours makes false the other members of a true literal's groups. Which of
// them are open is unpredictable, so it collects them without a branch.
func (s *Solver) clearNeighbours(winner sat.Lit) (conflict []sat.Lit) {
	neighbours := s.neighboursOf(winner)
	values, trail := s.values, s.trail[:cap(s.trail)]
	start, end, balance := len(s.trail), len(s.trail), 0
	for _, neighbour := range neighbours {
		value := int(values[neighbour])
		trail[end] = neighbour.Not()
		end += 1 - value&1
		balance += value
	}
	if decided := len(neighbours) - (end - start); balance != -decided {
		neighbour := neighbours[slices.IndexFunc(neighbours, func(neighbour sat.Lit) bool { return values[neighbour] == isTrue })]
		s.analysis.pair = [2]sat.Lit{winner.Not(), neighbour.Not()}
		return s.analysis.pair[:]
	}
	why, origins := origin{int32(len(s.levels)), litReason(winner.Not())}, s.origins
	for _, lit := range trail[start:end] {
		values[lit], values[lit.Not()] = isTrue, isFalse
		origins[lit.Var()] = why
	}
	s.trail = trail[:end]
	return nil
}

// maxNeighbours limits the room for lists of neighbours, at four bytes each.
const maxNeighbours = 1 << 22

// neighboursOf lists once each literal that shares a group with lit. The result is
// valid until the next call. No analysis may be under way, as it uses the marks.
func (s *Solver) neighboursOf(lit sat.Lit) []sat.Lit {
	known := &s.neighbours.spans[lit.Var()]
	if known.end > 0 {
		return s.neighbours.lits[known.start:known.end]
	}
	start := len(s.neighbours.lits)
	s.mark(lit.Var(), implied)
	for id := range s.groups.groupsOf(lit.Var()) {
		for _, neighbour := range s.groups.membersOf(id) {
			if s.analysis.marks[neighbour.Var()] == unseen {
				s.mark(neighbour.Var(), implied)
				s.neighbours.lits = append(s.neighbours.lits, neighbour)
			}
		}
	}
	s.clearMarks()
	neighbours := s.neighbours.lits[start:]
	if len(s.neighbours.lits) > maxNeighbours {
		s.neighbours.lits = s.neighbours.lits[:start]
	} else {
		*known = span{int32(start), int32(len(s.neighbours.lits))}
	}
	return neighbours
}
