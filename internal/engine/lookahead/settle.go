package lookahead

import (
	"iter"
	"math"
	"slices"
)

const (
	// largestSorted is the size from which groups count as equally large.
	largestSorted = 31
	// Up to mostCleared failed candidates stay in the groups, which saves a pass over all of them.
	mostCleared = 60
)

// settler brings a cover's groups up to date with its possible candidates.
type settler struct {
	// listed has the candidates that the groups may still list. flags has a 1 for each of
	// them, which is quicker to read, and is so long that no index needs a check.
	listed bitset
	flags  [math.MaxUint16 + 1]uint8
	// gone is scratch space, and so is bySize.
	gone   bitset
	bySize [largestSorted + 1]packed
}

// start takes a cover whose groups may list any of its candidates.
func (s *settler) start(c *Cover) {
	s.listed = s.listed.filled(len(c.vars))
	for x := range s.flags[:len(c.vars)] {
		s.flags[x] = 1
	}
}

// settle is unit propagation. It reports whether each group still has a member.
func (s *settler) settle(c *Cover) (consistent bool) {
	for !slices.Equal(s.listed, c.possible) {
		if !s.tidy(c) {
			return false
		}
	}
	return true
}

// dropFailed keeps the candidates that are ruled out from counting as members. For a
// few, it is cheaper to clear their rows than to tidy the groups.
func (s *settler) dropFailed(c *Cover) (consistent bool) {
	if s.listed.count()-c.possible.count() > mostCleared {
		return s.tidy(c)
	}
	for x := range s.ruledOut(c) {
		for strip := range c.matrix.strips {
			c.matrix.strip(strip)[x] = set{}
		}
	}
	return true
}

// ruledOut yields the candidates that are listed and no longer possible.
func (s *settler) ruledOut(c *Cover) iter.Seq[int] {
	s.gone = append(s.gone[:0], s.listed...)
	s.gone.subtract(c.possible)
	return s.gone.all
}

// tidy is one pass of settle. It drops from the groups what is ruled out, and makes the
// last member of a group hold.
//
// It also sorts the groups by size, so that the processor can predict the kernels' loops.
func (s *settler) tidy(c *Cover) (consistent bool) {
	for x := range s.ruledOut(c) {
		s.flags[x] = 0
	}
	copy(s.listed, c.possible)
	for size := range s.bySize {
		s.bySize[size] = slices.Grow(s.bySize[size][:0], len(c.groups)+1)
	}
	s.distribute(c.groups)
	if len(s.bySize[0]) > 0 {
		return false
	}
	for single := range s.bySize[1].all {
		if !c.hold(single[0]) {
			return false
		}
	}
	c.groups = c.groups[:0]
	for _, sameSize := range s.bySize[2:] {
		c.groups = append(c.groups, sameSize...)
	}
	return true
}

// distribute adds what is listed of each group to bySize, which has room for it.
func (s *settler) distribute(groups packed) {
	for at := 0; at < len(groups); {
		group := groups[at+1 : at+1+int(groups[at])]
		at += 1 + len(group)
		size := 0
		for _, x := range group {
			size += int(s.flags[x])
		}
		list := &s.bySize[min(size, largestSorted)]
		room, end := (*list)[:cap(*list)], len(*list)
		room[end] = candidate(size)
		end++
		for _, x := range group {
			room[end] = x
			end += int(s.flags[x])
		}
		*list = (*list)[:end]
	}
}

// hold makes a candidate true, and reports whether it can be. It stays possible, so its
// other groups come down to it and are dropped in their turn.
func (c *Cover) hold(x candidate) bool {
	for s := range c.possible {
		for w, allowed := range &c.matrix.strip(s)[x] {
			c.possible[s][w] &= allowed
		}
	}
	c.held.add(int(c.vars[x]))
	return c.possible.has(int(x))
}
