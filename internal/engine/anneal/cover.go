package anneal

import (
	"math/bits"

	"github.com/gridsat/gridsat/sat"
)

// maxFamilies is cell, row, column and box.
const maxFamilies = 4

const (
	nobody sat.Var = -1
	// spare is the slot of the hole list that takes the writes of covered groups,
	// so that a swap needs no branch.
	spare = 0
)

// cover is a set of placed variables of which no two share a group. A group
// with none is a hole. With no holes, it is a solution.
type cover struct {
	layout
	proposalTable

	// owners has the variable that is placed in each group, or nobody.
	owners []sat.Var
	// holes[1:] are the holes. slots has each group's index there, or spare.
	holes, slots []int32
	random       uint64
}

func (c *cover) full() bool { return len(c.holes) == 1 }

// missing is the number of variables that are still to be placed.
func (c *cover) missing() int { return (len(c.holes) - 1) / c.families }

// nextRandom is one step of wyrand, which unlike math/rand is inlined.
func nextRandom(state uint64) (uint64, uint64) {
	state += 0xa0761d6478bd642f
	high, low := bits.Mul64(state, state^0xe7037ed1a0b428db)
	return state, high ^ low
}

// propose picks a hole, and a variable that would fill it.
func (c *cover) propose(draw uint64) sat.Var {
	s := c.spans[c.holes[1+draw>>32*uint64(len(c.holes)-1)>>32]]
	return c.proposals[s.start+uint32(uint64(uint32(draw))*uint64(s.size)>>32)]
}

// wander makes proposals, and takes those that evict at most one variable. It
// stops at a solution, and returns the number of moves.
func (c *cover) wander(proposals int) (moves int) {
	owners, random := c.owners, c.random
	for range proposals {
		var draw uint64
		random, draw = nextRandom(random)
		v := c.propose(draw)
		groups := &c.groupsOf[v]
		o0, o1, o2, o3 := owners[groups[0]], owners[groups[1]], owners[groups[2]], owners[groups[3]]
		// nobody is the least owner when signed and the greatest when unsigned, so
		// the two agree exactly when there is one owner at most.
		evicted := max(o0, o1, o2, o3)
		if uint32(evicted) != min(uint32(o0), uint32(o1), uint32(o2), uint32(o3)) {
			continue
		}
		moves++
		if evicted != nobody {
			c.swap(evicted, v)
		} else if c.place(v); c.full() {
			break
		}
	}
	c.random = random
	return moves
}

// kick makes one proposal, and takes it even if it evicts two variables.
func (c *cover) kick() {
	var draw uint64
	c.random, draw = nextRandom(c.random)
	v := c.propose(draw)
	first, second := nobody, nobody
	for _, group := range c.groupsOf[v] {
		switch owner := c.owners[group]; {
		case owner == nobody || owner == first || owner == second:
		case first == nobody:
			first = owner
		case second == nobody:
			second = owner
		default:
			return
		}
	}
	if second != nobody {
		c.evict(second)
		c.swap(first, v)
	}
}

// swap places v, which clashes with old alone.
func (c *cover) swap(old, v sat.Var) {
	vacated, taken := &c.groupsOf[old], &c.groupsOf[v]
	owners, slots, holes := c.owners, c.slots, c.holes
	for family := range min(c.families, maxFamilies) {
		from, to := vacated[family], taken[family]
		slot := slots[to]
		holes[slot], slots[from], owners[from] = from, slot, nobody
		slots[to], owners[to] = spare, v
	}
}

// place puts down a variable that clashes with none.
func (c *cover) place(v sat.Var) {
	for _, group := range c.groupsOf[v][:c.families] {
		slot, last := c.slots[group], c.holes[len(c.holes)-1]
		c.holes[slot], c.slots[last] = last, slot
		c.holes = c.holes[:len(c.holes)-1]
		c.slots[group], c.owners[group] = spare, v
	}
}

func (c *cover) evict(v sat.Var) {
	for _, group := range c.groupsOf[v][:c.families] {
		c.slots[group], c.owners[group] = int32(len(c.holes)), nobody
		c.holes = append(c.holes, group)
	}
}
