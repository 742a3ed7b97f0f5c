package masks

import (
	"slices"

	"github.com/gridsat/gridsat/internal/engine/masks/wide"
)

// In the automata below, a layer is mostly a cell, and index i there is the value i+1.

// addRule reports whether a rule is of a kind that can be restated.
func (t *translator) addRule(r rule) bool {
	switch r := r.(type) {
	case *house, *crossing: // addDistinct has covered them
	case *pair:
		t.addPair(r)
	case *group:
		t.addGroup(r)
	case *path:
		t.addPath(r)
	case *onePattern:
		t.addPatterns(r)
	case *oneSet:
		t.addSets(r)
	case *sum:
		t.addSum(r)
	default:
		return false
	}
	return true
}

func (t *translator) addPair(p *pair) {
	t.AddAutomaton(t.litsOf([]int32{p.x, p.y}), func(layer, first, i int) (int, bool) {
		return i, layer == 0 || p.supports[first].has(i+1)
	}, t.blamed)
}

// addTotal requires that the amounts of all layers add up to a total from least to most.
func (t *translator) addTotal(layers [][]wide.Lit, amount func(layer, i int) int, least, most int) {
	t.AddAutomaton(append(layers, []wide.Lit{wide.True}), func(layer, total, i int) (int, bool) {
		if layer == len(layers) {
			return 0, least <= total && total <= most
		}
		return total + amount(layer, i), true
	}, t.blamed)
}

func (t *translator) addGroup(g *group) {
	holds := func(layer, i int) int { return (g.literals[layer].values & only(i+1)).size() }
	t.addTotal(t.litsOf(scopeOf(g.literals)), holds, g.least, g.most)
}

// movesBy returns a move for each of the values that a cell still has.
func (t *translator) movesBy(cell int32, values mask, from, to int) (moves []wide.Move) {
	for rest := values & t.domains[cell]; rest != 0; rest &= rest - 1 {
		moves = append(moves, wide.Move{From: from, To: to, Lit: t.lits[cell][rest.least()-1]})
	}
	return moves
}

func (t *translator) addPath(p *path) {
	if len(p.steps) == 0 {
		return
	}
	layers, moves := make([][]wide.Lit, len(p.steps)), make([][]wide.Move, len(p.steps))
	for layer, s := range p.steps {
		layers[layer] = t.lits[s.v]
		for _, e := range s.edges {
			moves[layer] = append(moves[layer], t.movesBy(s.v, e.values, int(e.from), int(e.to))...)
		}
	}
	t.AddDiagram(layers, moves, t.blamed)
}

// addPatterns gives each pattern a path of its own.
func (t *translator) addPatterns(o *onePattern) {
	moves := make([][]wide.Move, len(o.cells))
	for i, values := range o.patterns {
		pattern, layer := i/len(o.cells), i%len(o.cells)
		from := pattern
		if layer == 0 {
			from = 0
		}
		moves[layer] = append(moves[layer], t.movesBy(o.cells[layer], values, from, pattern)...)
	}
	t.AddDiagram(t.litsOf(o.cells), moves, t.blamed)
}

// maxListed is the most distinct cells whose every filling is listed. The state is then
// the set of values so far.
const maxListed = 3

// addSets goes through the values, each absent or present, and keeps to the sets.
func (t *translator) addSets(o *oneSet) {
	sets := slices.DeleteFunc(slices.Clone(o.sets), func(set mask) bool { return set.most() > t.values })
	var layers [][]wide.Lit
	for _, present := range t.presence(o.cells) {
		layers = append(layers, []wide.Lit{present.Not(), present})
	}
	t.AddAutomaton(layers, func(layer, held, present int) (int, bool) {
		held |= present << layer
		return held, slices.ContainsFunc(sets, func(set mask) bool { return set&upTo(layer+1) == mask(held) })
	}, t.blamed)
	if len(o.cells) == 0 || len(o.cells) > maxListed {
		return
	}
	t.AddAutomaton(t.litsOf(o.cells), func(_, held, i int) (int, bool) {
		next := held | 1<<i
		return next, next != held && slices.ContainsFunc(sets, func(set mask) bool { return mask(next)&^set == 0 })
	}, t.blamed)
}

// addSum cuts the parts into chunks, whose totals know that their cells differ, and adds those up.
func (t *translator) addSum(s *sum) {
	var chunks []part
	least, most := 0, 0
	for _, p := range s.parts {
		for cells := range slices.Chunk(p.cells, maxListed) {
			chunk := part{cells: cells, weight: p.weight}
			// If the cells cannot differ, they get the total 0, which totalOf refutes.
			decided, _ := chunk.measure(t.domains)
			chunk.least += decided
			chunk.most += decided
			least += min(p.weight*chunk.least, p.weight*chunk.most)
			most += max(p.weight*chunk.least, p.weight*chunk.most)
			chunks = append(chunks, chunk)
		}
	}
	var layers [][]wide.Lit
	for _, chunk := range chunks {
		up, down := chunk.leeway(s.most-least, most-s.least)
		layers = append(layers, t.totalOf(chunk.cells, max(chunk.least, chunk.most-down), min(chunk.most, chunk.least+up)))
	}
	t.addTotal(layers, func(layer, total int) int { return total * chunks[layer].weight }, s.least, s.most)
}

// totalOf returns a literal for each total of a few distinct cells, from 0 up. The rules
// must imply that it lies from least to most.
func (t *translator) totalOf(cells []int32, least, most int) []wide.Lit {
	if len(cells) == 1 {
		return append([]wide.Lit{wide.False}, t.lits[cells[0]]...)
	}
	key := keyOf(cells)
	if t.totals[key] != nil {
		return t.totals[key]
	}
	totals := make([]wide.Lit, max(most, 0)+1)
	for total := least; total <= most; total++ {
		totals[total] = t.NewLit()
	}
	t.totals[key] = totals
	t.AddAutomaton(append(t.litsOf(cells), totals), func(layer, held, i int) (int, bool) {
		if layer == len(cells) {
			return 0, mask(held).total() == i
		}
		return held | 1<<i, !mask(held).has(i + 1)
	}, t.blamed)
	return totals
}
