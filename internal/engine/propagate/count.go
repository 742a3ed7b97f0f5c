package propagate

import "github.com/gridsat/gridsat/sat"

// leastCounted is the smallest group that is counted by a propagator. The helper
// variables of a smaller one's clauses cost little, and make better learnt clauses.
const leastCounted = 20

// isLargeCount reports whether a group is large, and has a bound above one.
func isLargeCount(g sat.Group) bool {
	return len(g.Lits) >= leastCounted && (g.Min > 1 || 1 < g.Max && g.Max < len(g.Lits))
}

// atMost limits how many of its literals hold.
type atMost struct {
	lits []sat.Lit
	most int
}

func (s *Set) addGroup(g sat.Group, when []sat.Lit) {
	s.addAtMost(g.Lits, g.Max, when)
	s.addAtMost(sat.Negated(g.Lits), len(g.Lits)-max(g.Min, 0), when)
}

// addAtMost adds a propagator that sleeps until the limit is reached.
func (s *Set) addAtMost(lits []sat.Lit, most int, when []sat.Lit) {
	if most >= len(lits) {
		return
	}
	room := most
	for _, lit := range lits {
		if lit == sat.True {
			room--
		}
	}
	s.enter(&atMost{lits, most}, when, max(room, 0))
	for _, lit := range lits {
		s.watch(lit, 1)
	}
}

func (a *atMost) propagate(s *Set) bool {
	held := 0
	for _, lit := range a.lits {
		if s.holds(lit) {
			held++
		}
	}
	if held == a.most {
		for _, lit := range a.lits {
			if s.open(lit) {
				s.imply(lit.Not())
			}
		}
	}
	return held <= a.most
}

func (a *atMost) blame(s *Set) {
	needed := a.most + 1
	for _, lit := range a.lits {
		if needed > 0 && s.holds(lit) {
			s.cite(lit)
			needed--
		}
	}
}
