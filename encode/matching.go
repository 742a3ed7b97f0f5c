package encode

import (
	"context"
	"fmt"
	"slices"
)

// subsets matches a house's open cells with its missing values. A candidate in
// no perfect matching goes, which covers naked and hidden subsets of any size.
func (p *presolver) subsets(h *house) {
	if !h.permutation() {
		return
	}
	m := &p.matcher
	m.reset(len(h.placed))
	for _, index := range h.open {
		m.addLeft()
		for value := range p.set(int(index)).all() {
			m.addEdge(value)
		}
	}
	if !m.prune(func(left, value int) { p.remove(int(h.open[left]), value) }) {
		p.refute(fmt.Sprintf("the open cells of %s cannot all take different values", h.Name))
	}
}

// fish matches, for each value, the rows that lack it with the columns that
// do. It reports whether it removed anything.
func (p *presolver) fish(ctx context.Context) (progress bool) {
	if !p.Puzzle.Plain() {
		return false
	}
	side, m := p.Puzzle.Values, &p.matcher
	var rows []int
	for value := 1; value <= side && p.Refutation == "" && ctx.Err() == nil; value++ {
		m.reset(side)
		rows = rows[:0]
		for row, h := range p.houses[:side] {
			if h.placed[value] > 0 {
				continue
			}
			rows = append(rows, row)
			m.addLeft()
			for _, index := range h.open {
				if p.set(int(index)).has(value) {
					m.addEdge(int(index) - row*side)
				}
			}
		}
		if !m.prune(func(left, column int) {
			p.remove(rows[left]*side+column, value)
			progress = true
		}) {
			p.refute(fmt.Sprintf("the rows that lack %d cannot all take it in different columns", p.Puzzle.Digit(value)))
		}
	}
	return progress
}

// matcher holds a bipartite graph in which as many right vertices have edges as
// there are left vertices, or fewer. It prunes by Régin's method: given one
// perfect matching, an edge is in another exactly when it lies on an
// alternating cycle.
type matcher struct {
	starts, edges []int32
	// partner is the left vertex matched to each right vertex, or -1.
	partner []int32
	// order and low are Tarjan's numbers. A finished vertex has its component's
	// root in low, made negative.
	order, low, stack []int32
	clock             int32
}

func (m *matcher) reset(rights int) {
	m.starts, m.edges = append(m.starts[:0], 0), m.edges[:0]
	m.partner = slices.Grow(m.partner[:0], rights)[:rights]
	for i := range m.partner {
		m.partner[i] = -1
	}
}

func (m *matcher) addLeft() { m.starts = append(m.starts, int32(len(m.edges))) }

// addEdge joins the latest left vertex to a right one.
func (m *matcher) addEdge(right int) {
	m.edges = append(m.edges, int32(right))
	m.starts[len(m.starts)-1]++
}

func (m *matcher) edgesOf(left int32) []int32 { return m.edges[m.starts[left]:m.starts[left+1]] }

// prune drops each edge that is in no perfect matching. It reports whether
// there is one.
func (m *matcher) prune(drop func(left, right int)) bool {
	lefts := int32(len(m.starts) - 1)
	m.order = append(m.order[:0], make([]int32, lefts)...)
	m.low = append(m.low[:0], m.order...)
	for left := range lefts {
		if m.clock = left + 1; !m.augment(left) {
			return false
		}
	}
	clear(m.order)
	for left := range lefts {
		if m.order[left] == 0 {
			m.connect(left)
		}
	}
	for left := range lefts {
		for _, right := range m.edgesOf(left) {
			if m.low[m.partner[right]] != m.low[left] {
				drop(int(left), int(right))
			}
		}
	}
	return true
}

// augment finds left a partner. order marks the vertices seen at this clock.
func (m *matcher) augment(left int32) bool {
	m.order[left] = m.clock
	for _, right := range m.edgesOf(left) {
		if m.partner[right] < 0 {
			m.partner[right] = left
			return true
		}
	}
	for _, right := range m.edgesOf(left) {
		if holder := m.partner[right]; m.order[holder] != m.clock && m.augment(holder) {
			m.partner[right] = left
			return true
		}
	}
	return false
}

func (m *matcher) connect(left int32) {
	m.clock++
	m.order[left], m.low[left] = m.clock, m.clock
	bottom := len(m.stack)
	m.stack = append(m.stack, left)
	for _, right := range m.edgesOf(left) {
		next := m.partner[right]
		if m.order[next] == 0 {
			m.connect(next)
		}
		if m.low[next] > 0 {
			m.low[left] = min(m.low[left], m.low[next])
		}
	}
	if m.low[left] == m.order[left] {
		for _, member := range m.stack[bottom:] {
			m.low[member] = -m.order[left]
		}
		m.stack = m.stack[:bottom]
	}
}
