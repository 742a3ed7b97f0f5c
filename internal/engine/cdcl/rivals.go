package cdcl

import (
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// rivalry keeps the rivals of each variable that has been true, while there is
// room. One list is faster to clear than four groups that overlap.
type rivalry struct {
	rivals     []sat.Lit
	rivalSpans []span
}

type span struct{ start, end int32 }

// clearRivals makes false the other members of a true literal's groups. Which of
// them are open is unpredictable, so it collects them without a branch.
func (s *Solver) clearRivals(winner sat.Lit) (conflict []sat.Lit) {
	rivals := s.rivalsOf(winner)
	values, trail := s.values, s.trail[:cap(s.trail)]
	start, end, balance := len(s.trail), len(s.trail), 0
	for _, rival := range rivals {
		value := int(values[rival])
		trail[end] = rival.Not()
		end += 1 - value&1
		balance += value
	}
	if decided := len(rivals) - (end - start); balance != -decided {
		rival := rivals[slices.IndexFunc(rivals, func(rival sat.Lit) bool { return values[rival] == isTrue })]
		s.pair = [2]sat.Lit{winner.Not(), rival.Not()}
		return s.pair[:]
	}
	why, origins := origin{int32(len(s.levels)), litReason(winner.Not())}, s.origins
	for _, lit := range trail[start:end] {
		values[lit], values[lit.Not()] = isTrue, isFalse
		origins[lit.Var()] = why
	}
	s.trail = trail[:end]
	return nil
}

// maxRivals limits the room for lists of rivals, at four bytes each.
const maxRivals = 1 << 22

// rivalsOf lists once each literal that shares a group with lit. The result is
// valid until the next call. No analysis may be under way, as it uses the marks.
func (s *Solver) rivalsOf(lit sat.Lit) []sat.Lit {
	known := &s.rivalSpans[lit.Var()]
	if known.end > 0 {
		return s.rivals[known.start:known.end]
	}
	start := len(s.rivals)
	s.mark(lit.Var(), implied)
	for id := range s.groupsOf(lit.Var()) {
		for _, rival := range s.membersOf(id) {
			if s.marks[rival.Var()] == unseen {
				s.mark(rival.Var(), implied)
				s.rivals = append(s.rivals, rival)
			}
		}
	}
	s.clearMarks()
	rivals := s.rivals[start:]
	if len(s.rivals) > maxRivals {
		s.rivals = s.rivals[:start]
	} else {
		*known = span{int32(start), int32(len(s.rivals))}
	}
	return rivals
}
