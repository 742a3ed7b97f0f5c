package cdcl

import (
	"iter"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// tally sums up the members of a group that are not known to be false. The low
// half is their number less two, so that its sign tells when one is left. The high
// half is the sum of their variables, which then names it. A true member counts twice.
type tally int64

// optional is added to the size of a group that may be all false, so that the
// size never comes down to one.
const optional = 1 << 30

func (t tally) size() int32   { return int32(t) + 2 }
func (t tally) forcing() bool { return int32(t) < 0 }
func (t tally) last() sat.Lit { return sat.Var((t + 1) >> 32).Lit() }

// change is what a literal that holds adds to the tallies of its variable.
func change(lit sat.Lit) tally {
	negative := -tally(lit & 1)
	return 1 - negative&(tally(lit.Var())<<32+2)
}

// homeWidth is cell, row, column and box. A fixed width lets the hot loops run
// without a branch that depends on the variable.
const homeWidth = 4

// home lists groups of one variable. A spare place holds its own index, which is
// an empty, optional group.
type home struct {
	groups [homeWidth]int32
	// next is the index of the variable's next home, or 0.
	next int32
}

var emptyHome = home{groups: [homeWidth]int32{0, 1, 2, 3}}

type groups struct {
	// members[memberStarts[g]:memberStarts[g+1]] are the literals of group g, all positive.
	memberStarts []int32
	members      []sat.Lit
	// homes starts with the first home of each variable.
	homes   []home
	tallies []tally
}

func (g *groups) loadGroups(formula *sat.Formula) {
	total := 0
	for _, group := range formula.Groups {
		total += len(group.Lits)
	}
	g.homes, g.members = slices.Repeat([]home{emptyHome}, formula.Vars), make([]sat.Lit, 0, total)
	g.memberStarts = make([]int32, homeWidth+1, homeWidth+1+len(formula.Groups))
	g.tallies = slices.Grow(slices.Repeat([]tally{optional}, homeWidth), len(formula.Groups))
	for _, group := range formula.Groups {
		sum := tally(-2)
		if group.Min < 1 {
			sum += optional
		}
		for _, lit := range group.Lits {
			sum -= change(lit.Not())
			g.enter(lit.Var(), int32(len(g.tallies)))
		}
		g.members = append(g.members, group.Lits...)
		g.memberStarts, g.tallies = append(g.memberStarts, int32(len(g.members))), append(g.tallies, sum)
	}
}

// enter records that a variable is in a group.
func (g *groups) enter(v sat.Var, id int32) {
	first := &g.homes[v]
	if first.groups[homeWidth-1] >= homeWidth {
		g.homes = append(g.homes, *first)
		first = &g.homes[v]
		first.groups, first.next = emptyHome.groups, int32(len(g.homes)-1)
	}
	first.groups[slices.IndexFunc(first.groups[:], func(other int32) bool { return other < homeWidth })] = id
}

func (g *groups) membersOf(id int32) []sat.Lit {
	return g.members[g.memberStarts[id]:g.memberStarts[id+1]]
}

// add changes the tallies of a home, and reports whether any is down to one member.
func (h *home) add(tallies []tally, change tally) (forcing bool) {
	a, b, c, d := &tallies[h.groups[0]], &tallies[h.groups[1]], &tallies[h.groups[2]], &tallies[h.groups[3]]
	*a += change
	*b += change
	*c += change
	*d += change
	return (*a | *b | *c | *d).forcing()
}

// propagateGroups runs the groups to a fixed point. It returns the literals of
// a broken clause, all false, or nil.
func (s *Solver) propagateGroups() (conflict []sat.Lit) {
	homes, tallies, head := s.homes, s.tallies, s.groupHead
	for ; head < len(s.trail) && conflict == nil; head++ {
		lit := s.trail[head]
		// Every tally is updated even after a conflict, as backtrack restores them all.
		for h := &homes[lit.Var()]; ; h = &homes[h.next] {
			if h.add(tallies, change(lit)) && conflict == nil {
				conflict = s.forceLast(h)
			}
			if h.next == 0 {
				break
			}
		}
		if !lit.Negative() && conflict == nil {
			conflict = s.clearRivals(lit)
		}
	}
	s.work += int64(head - s.groupHead)
	s.groupHead = head
	return conflict
}

// forceLast sets true the last member of each group that has only one.
func (s *Solver) forceLast(h *home) (conflict []sat.Lit) {
	for _, id := range &h.groups {
		if t := s.tallies[id]; t.forcing() {
			switch s.values[t.last()] {
			case isOpen:
				s.assign(t.last(), groupReason(id))
			case isFalse:
				return s.membersOf(id)
			}
		}
	}
	return nil
}

func (g *groups) groupsOf(v sat.Var) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for h := &g.homes[v]; ; h = &g.homes[h.next] {
			for _, id := range &h.groups {
				if id >= homeWidth && !yield(id) {
					return
				}
			}
			if h.next == 0 {
				return
			}
		}
	}
}

func (g *groups) restoreTallies(undone []sat.Lit) {
	homes, tallies := g.homes, g.tallies
	for _, lit := range undone {
		for h := &homes[lit.Var()]; ; h = &homes[h.next] {
			if h.add(tallies, -change(lit)); h.next == 0 {
				break
			}
		}
	}
}
