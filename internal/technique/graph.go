package technique

import (
	"context"
	"slices"
)

// literal says that a candidate of the graph is true ("on") or false ("off").
type literal int32

func on(index int32) literal   { return literal(2 * index) }
func off(index int32) literal  { return literal(2*index + 1) }
func (l literal) not() literal { return l ^ 1 }
func (l literal) isOn() bool   { return l&1 == 0 }
func (l literal) index() int32 { return int32(l >> 1) }

// node is a candidate and its links.
type node struct {
	candidate
	// weakLinks has the candidates that are off if this one is on. The first sameCell
	// of them are in its own cell.
	weakLinks []int32
	sameCell  int
	// choices has the cell's choice, and then those of its full houses.
	choices []choice
}

// remainder has the number, and the xor of the indices, of the members of a choice that are
// not off. When one is left, the xor names it.
type remainder struct{ count, xor int16 }

// graph holds the implications between the candidates of a board, which chains
// follow. It keeps its memory from step to step.
type graph struct {
	*board
	ctx      context.Context
	solution []int

	nodes []node
	// firstNode has, by cell, the index of its lowest candidate.
	firstNode []int32
	// members and remainders are by choice.
	members    [][]int32
	remainders []remainder
	// traces is by the literal that is assumed.
	traces []trace
	// work counts the literals that were ever followed.
	work int64

	tracer
}

// build reads the board as it now stands.
func (g *graph) build() {
	g.firstNode = g.firstNode[:0]
	count := 0
	for _, marks := range g.marks {
		g.firstNode = append(g.firstNode, int32(count))
		count += marks.size()
	}
	g.nodes, g.traces = resized(g.nodes, count), resized(g.traces, 2*count)
	g.members = resized(g.members, len(g.marks)+len(g.places))
	for c := range g.members {
		g.members[c] = g.members[c][:0]
	}
	g.remainders = resized(g.remainders, len(g.members))
	clear(g.remainders)
	for cell, marks := range g.marks {
		for value := range marks.all() {
			g.link(candidate{cell, value})
		}
	}
}

// resized returns a list of a length, which keeps the old items for their memory.
func resized[T any](items []T, length int) []T {
	return slices.Grow(items[:cap(items)], max(length-cap(items), 0))[:length]
}

func (g *graph) indexOf(c candidate) int32 {
	return g.firstNode[c.cell] + int32((g.marks[c.cell] & (bit(c.value) - 1)).size())
}

func (g *graph) link(c candidate) {
	index := g.indexOf(c)
	n := &g.nodes[index]
	n.candidate, n.weakLinks, n.choices = c, n.weakLinks[:0], append(n.choices[:0], choice(c.cell))
	for value := range (g.marks[c.cell] &^ bit(c.value)).all() {
		n.weakLinks = append(n.weakLinks, g.indexOf(candidate{c.cell, value}))
	}
	n.sameCell = len(n.weakLinks)
	for _, s := range g.positions[c.cell] {
		house := &g.houses[s.house]
		if house.full {
			n.choices = append(n.choices, g.houseChoice(s.house, c.value))
		}
		for place := range (g.placesIn(s.house)[c.value] &^ bit(s.place)).all() {
			if other := g.indexOf(candidate{house.cells[place], c.value}); !slices.Contains(n.weakLinks[n.sameCell:], other) {
				n.weakLinks = append(n.weakLinks, other)
			}
		}
	}
	for _, held := range n.choices {
		g.members[held] = append(g.members[held], index)
		g.remainders[held].count++
		g.remainders[held].xor ^= int16(index)
	}
}

// falsehood returns the literal of a candidate that the solution contradicts. No
// other can lead to a contradiction, so knowing it halves the search for one.
func (g *graph) falsehood(index int32) literal {
	if n := &g.nodes[index]; g.solution[n.cell] == n.value {
		return off(index)
	}
	return on(index)
}

func (g *graph) candidateOf(l literal) candidate { return g.nodes[l.index()].candidate }
