package cdcl

import (
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// tally sums up the members of a group that are not known to be false: their
// number in the high half, and the exclusive or of their literals in the low
// half. When one is left, the low half names it.
type tally struct {
	count int32
	lits  sat.Lit
}

type groups struct {
	// members[memberStarts[g]:memberStarts[g+1]] are the literals of group g.
	memberStarts []int32
	members      []sat.Lit
	// homes[homeStarts[l]:homeStarts[l+1]] are the groups of literal l.
	homeStarts []int32
	homes      []int32
	tallies    []tally
}

// optional is added to the count of a group that may be all false, so that the
// count never comes down to one.
const optional = 1 << 30

func (g *groups) loadGroups(formula *sat.Formula) {
	g.homeStarts = make([]int32, 2*formula.Vars+1)
	total := 0
	for _, group := range formula.Groups {
		total += len(group.Lits)
		for _, lit := range group.Lits {
			g.homeStarts[lit]++
		}
	}
	for lit := 1; lit < len(g.homeStarts); lit++ {
		g.homeStarts[lit] += g.homeStarts[lit-1]
	}
	g.homes, g.members = make([]int32, total), make([]sat.Lit, 0, total)
	g.memberStarts, g.tallies = make([]int32, 1, len(formula.Groups)+1), make([]tally, len(formula.Groups))
	for id, group := range formula.Groups {
		g.members = append(g.members, group.Lits...)
		g.memberStarts = append(g.memberStarts, int32(len(g.members)))
		t := &g.tallies[id]
		if t.count = int32(len(group.Lits)); group.Min < 1 {
			t.count += optional
		}
		for _, lit := range group.Lits {
			t.lits ^= lit
			g.homeStarts[lit]--
			g.homes[g.homeStarts[lit]] = int32(id)
		}
	}
}

func (g *groups) membersOf(id int32) []sat.Lit {
	return g.members[g.memberStarts[id]:g.memberStarts[id+1]]
}

func (g *groups) homesOf(lit sat.Lit) []int32 { return g.homes[g.homeStarts[lit]:g.homeStarts[lit+1]] }

// propagateGroups runs the groups to a fixed point. It returns the literals of
// a broken clause, all false, or nil.
func (s *Solver) propagateGroups() (conflict []sat.Lit) {
	values, tallies := s.values, s.tallies
	for s.groupHead < len(s.trail) && conflict == nil {
		lit := s.trail[s.groupHead]
		s.groupHead++
		s.work++
		// Every tally is updated even after a conflict, as backtrack restores them all.
		for _, id := range s.homesOf(lit.Not()) {
			t := &tallies[id]
			t.count--
			t.lits ^= lit.Not()
			if t.count != 1 {
				continue
			}
			if value := values[t.lits]; value == isOpen {
				s.assign(t.lits, groupReason(id))
			} else if value == isFalse {
				conflict = s.membersOf(id)
			}
		}
		for _, id := range s.homesOf(lit) {
			if rival := s.clearGroup(s.membersOf(id), lit); rival != noLit {
				s.pair = [2]sat.Lit{lit.Not(), rival.Not()}
				return s.pair[:]
			}
		}
	}
	return conflict
}

// clearGroup makes the other members of a true literal's group false, or returns
// one that is true. Which members are open is unpredictable, so it collects them
// without a branch.
func (s *Solver) clearGroup(members []sat.Lit, winner sat.Lit) (rival sat.Lit) {
	values, trail := s.values, s.trail[:cap(s.trail)]
	start, end, balance := len(s.trail), len(s.trail), 0
	for _, other := range members {
		value := int(values[other])
		trail[end] = other.Not()
		end += 1 - value&1
		balance += value
	}
	if falsified := len(members) - (end - start) - 1; balance != 1-falsified {
		return members[slices.IndexFunc(members, func(other sat.Lit) bool { return values[other] == isTrue && other != winner })]
	}
	why := origin{int32(len(s.levels)), litReason(winner.Not())}
	for _, lit := range trail[start:end] {
		values[lit], values[lit.Not()] = isTrue, isFalse
		s.origins[lit.Var()] = why
	}
	s.trail = trail[:end]
	return noLit
}

func (g *groups) restoreTallies(undone []sat.Lit) {
	for _, lit := range undone {
		for _, id := range g.homesOf(lit.Not()) {
			g.tallies[id].count++
			g.tallies[id].lits ^= lit.Not()
		}
	}
}
