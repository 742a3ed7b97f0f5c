package cdcl

import (
	"iter"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// counter sums up the members of a group that are not known to be false, in one word,
// so that one addition updates it. The low half is their number less two, and turns
// negative when one is left. The high half is the sum of their variables, which is then
// that last variable. A true member counts twice, so its group never forces another.
type counter int64

// optional is added to the size of a group that may be all false, so that the
// size never comes down to one.
const optional = 1 << 30

func (c counter) size() int32   { return int32(c) + 2 }
func (c counter) forcing() bool { return int32(c) < 0 }
func (c counter) last() sat.Lit { return sat.Var((c + 1) >> 32).Lit() }

// change is what a literal that holds adds to the counters of its variable.
func change(lit sat.Lit) counter {
	negative := -counter(lit & 1)
	return 1 - negative&(counter(lit.Var())<<32+2)
}

// blockWidth is the usual number of groups of a variable: cell, row, column and box.
// A fixed width lets the hot loops run without a branch that depends on the variable.
const blockWidth = 4

// membership is a block of the groups that one variable is in. The first groups are
// placeholders that never force anything, and fill the places that are spare.
type membership struct {
	groups [blockWidth]int32
	// next is the index of the variable's next block, or 0.
	next int32
}

var emptyBlock = membership{groups: [blockWidth]int32{0, 1, 2, 3}}

type groups struct {
	// members[memberStarts[g]:memberStarts[g+1]] are the literals of group g, all positive.
	memberStarts []int32
	members      []sat.Lit
	// memberships starts with the first block of each variable.
	memberships []membership
	counters    []counter
}

func (g *groups) load(formula *sat.Formula) {
	total := 0
	for _, group := range formula.Groups {
		total += len(group.Lits)
	}
	g.memberships, g.members = slices.Repeat([]membership{emptyBlock}, formula.Vars), make([]sat.Lit, 0, total)
	g.memberStarts = make([]int32, blockWidth+1, blockWidth+1+len(formula.Groups))
	g.counters = slices.Grow(slices.Repeat([]counter{optional}, blockWidth), len(formula.Groups))
	for _, group := range formula.Groups {
		sum := counter(-2)
		if group.Min < 1 {
			sum += optional
		}
		for _, lit := range group.Lits {
			sum -= change(lit.Not())
			g.enter(lit.Var(), int32(len(g.counters)))
		}
		g.members = append(g.members, group.Lits...)
		g.memberStarts, g.counters = append(g.memberStarts, int32(len(g.members))), append(g.counters, sum)
	}
}

// enter records that a variable is in a group.
func (g *groups) enter(v sat.Var, id int32) {
	first := &g.memberships[v]
	if first.groups[blockWidth-1] >= blockWidth {
		g.memberships = append(g.memberships, *first)
		first = &g.memberships[v]
		first.groups, first.next = emptyBlock.groups, int32(len(g.memberships)-1)
	}
	first.groups[slices.IndexFunc(first.groups[:], func(other int32) bool { return other < blockWidth })] = id
}

func (g *groups) membersOf(id int32) []sat.Lit {
	return g.members[g.memberStarts[id]:g.memberStarts[id+1]]
}

// add changes the counters of a block's groups, and reports whether any is down to one member.
func (block *membership) add(counters []counter, change counter) (forcing bool) {
	a, b, c, d := &counters[block.groups[0]], &counters[block.groups[1]], &counters[block.groups[2]], &counters[block.groups[3]]
	*a += change
	*b += change
	*c += change
	*d += change
	return (*a | *b | *c | *d).forcing()
}

// propagateGroups runs the groups to a fixed point. It returns the literals of
// a broken clause, all false, or nil.
func (s *Solver) propagateGroups() (conflict []sat.Lit) {
	memberships, counters, head := s.groups.memberships, s.groups.counters, s.groupHead
	for ; head < len(s.trail) && conflict == nil; head++ {
		lit := s.trail[head]
		// Every counter is updated even after a conflict, as backtrack restores them all.
		for block := &memberships[lit.Var()]; ; block = &memberships[block.next] {
			if block.add(counters, change(lit)) && conflict == nil {
				conflict = s.forceLast(block)
			}
			if block.next == 0 {
				break
			}
		}
		if !lit.Negative() && conflict == nil {
			conflict = s.clearNeighbours(lit)
		}
	}
	s.work += int64(head - s.groupHead)
	s.groupHead = head
	return conflict
}

// forceLast sets true the last member of each group that has only one.
func (s *Solver) forceLast(block *membership) (conflict []sat.Lit) {
	for _, id := range &block.groups {
		if c := s.groups.counters[id]; c.forcing() {
			switch s.values[c.last()] {
			case isOpen:
				s.assign(c.last(), groupReason(id))
			case isFalse:
				return s.groups.membersOf(id)
			}
		}
	}
	return nil
}

func (g *groups) groupsOf(v sat.Var) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for block := &g.memberships[v]; ; block = &g.memberships[block.next] {
			for _, id := range &block.groups {
				if id >= blockWidth && !yield(id) {
					return
				}
			}
			if block.next == 0 {
				return
			}
		}
	}
}

func (g *groups) restoreCounters(undone []sat.Lit) {
	memberships, counters := g.memberships, g.counters
	for _, lit := range undone {
		for block := &memberships[lit.Var()]; ; block = &memberships[block.next] {
			block.add(counters, -change(lit))
			if block.next == 0 {
				break
			}
		}
	}
}
