package analysis

import (
	"context"
	"math/bits"
	"slices"
)

// hittingWork is how many words and members hittingSets may look at in all: about a second.
const hittingWork = 200_000_000

// hittingSets finds hitting sets, until its work or its context runs out.
type hittingSets struct {
	ctx  context.Context
	work int
	// sets has the shortest first, and hits has for each member a bit for its sets.
	sets [][]int
	hits [][]uint64
	// tried marks the members with which every choice has been searched.
	tried []bool
}

func newHittingSets(ctx context.Context, members int) *hittingSets {
	return &hittingSets{ctx: ctx, work: hittingWork, hits: make([][]uint64, members), tried: make([]bool, members)}
}

// hit returns at most size members among which each set has one.
func (h *hittingSets) hit(sets [][]int, size int) (members []int, found bool) {
	if h.work <= 0 {
		return nil, false
	}
	h.sets = slices.SortedStableFunc(slices.Values(sets), func(a, b []int) int { return len(a) - len(b) })
	missed := make([]uint64, (len(sets)+63)/64)
	clear(h.hits)
	for i, set := range h.sets {
		missed[i/64] |= 1 << (i % 64)
		for _, member := range set {
			if h.hits[member] == nil {
				h.hits[member] = make([]uint64, len(missed))
			}
			h.hits[member][i/64] |= 1 << (i % 64)
		}
	}
	return h.search(missed, size)
}

// search tries each member of the shortest set that is still missed.
func (h *hittingSets) search(missed []uint64, size int) (members []int, found bool) {
	first := firstBit(missed)
	if first < 0 || size == 0 {
		return nil, first < 0
	}
	if h.ctx.Err() != nil {
		h.work = 0
	}
	if h.work <= 0 || size > 1 && h.disjoint(missed) > size {
		return nil, false
	}
	choices := slices.DeleteFunc(slices.Clone(h.sets[first]), func(member int) bool { return h.tried[member] })
	h.work -= len(h.sets[first]) * len(missed)
	rest := make([]uint64, len(missed))
	for _, member := range choices {
		for i, word := range h.hits[member] {
			rest[i] = missed[i] &^ word
		}
		if members, found = h.search(rest, size-1); found {
			members = append(members, member)
			break
		}
		h.tried[member] = true
	}
	for _, member := range choices {
		h.tried[member] = false
	}
	return members, found
}

// disjoint counts missed sets that share no member, each of which takes one to hit.
func (h *hittingSets) disjoint(missed []uint64) (count int) {
	const overhead = 30 // of a call, in words
	left := slices.Clone(missed)
	for first := firstBit(left); first >= 0; first = firstBit(left) {
		count++
		h.work -= overhead + len(h.sets[first])*len(left)
		left[first/64] &^= 1 << (first % 64)
		for _, member := range h.sets[first] {
			for i, word := range h.hits[member] {
				left[i] &^= word
			}
		}
	}
	return count
}

func firstBit(words []uint64) int {
	for i, word := range words {
		if word != 0 {
			return 64*i + bits.TrailingZeros64(word)
		}
	}
	return -1
}
