package encode

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// maxRuleWork limits the steps spent on encoding one puzzle's variant rules. A
// step is about one literal, so this keeps the formula to about a gigabyte.
const maxRuleWork = 1 << 25

// ruleState is what the encodings of rules share.
type ruleState struct {
	ctx  context.Context
	work int
	// fault is set once the work or the time has run out. The formula is then void.
	fault   error
	numbers map[grid.Cell]number
	boxes   map[grid.Cell]*grid.House
	// sees tells, by two cells' indices, whether they share a house.
	sees []bool
	// present has, for some sets of distinct cells, whether they hold each value.
	present map[string][]sat.Lit
	groups  groupIndex
}

func newRuleState(ctx context.Context) ruleState {
	return ruleState{ctx: ctx, numbers: map[grid.Cell]number{}, present: map[string][]sat.Lit{}, groups: groupIndex{byLeast: map[sat.Lit][]int{}}}
}

// places has the literal for a value in each of the cells.
func (b *builder) places(cells []grid.Cell, value int) []sat.Lit {
	lits := make([]sat.Lit, len(cells), len(cells)+1)
	for i, cell := range cells {
		lits[i] = b.is(cell, value)
	}
	return lits
}

// spend reports whether that much more work may be done.
func (b *builder) spend(steps int) bool {
	if b.work += steps; b.fault == nil {
		b.fault = b.ctx.Err()
	}
	if b.fault == nil && b.work > maxRuleWork {
		b.fault = &grid.InputError{Source: b.Puzzle.Source, Err: fmt.Errorf(
			"the rules of this puzzle are too large to encode: they pass the limit of %d literals; more givens would shrink them", maxRuleWork)}
	}
	return b.fault == nil
}

// when adds constraints that bind only if the literal holds, whatever the
// current selector says.
func (b *builder) when(lit sat.Lit, add func()) {
	outer := b.selector
	b.selector = lit
	add()
	b.selector = outer
}

// either requires the constraints of one of two cases, which exclude each other.
func (b *builder) either(one, other func()) {
	first, second := b.newLit(), b.newLit()
	b.group([]sat.Lit{first, second}, 1, 1)
	b.when(first, one)
	b.when(second, other)
}

// choice returns literals of which exactly one holds.
func (b *builder) choice(count int) []sat.Lit {
	if count == 1 {
		return []sat.Lit{always}
	}
	lits := make([]sat.Lit, count)
	for i := range lits {
		lits[i] = b.newLit()
	}
	b.group(slices.Clone(lits), 1, 1)
	return lits
}

// shortSupport is the longest list of supports that is written even where a
// shorter list of clashes would do. Supports propagate more.
const shortSupport = 16

// testsPerStep is how many tests of two values take as long as writing a literal.
const testsPerStep = 32

// relate requires that the values of two cells pass a test. Each value needs a
// partner that supports it, which keeps the pair arc consistent.
func (b *builder) relate(x, y grid.Cell, test func(x, y int) bool) {
	b.support(x, y, test)
	b.support(y, x, func(v, w int) bool { return test(w, v) })
}

func (b *builder) support(x, y grid.Cell, test func(x, y int) bool) {
	var supports, clashes []sat.Lit
	for v := range b.Candidates(x) {
		supports, clashes = append(supports[:0], b.is(x, v).Not()), clashes[:0]
		for w := range b.Candidates(y) {
			if test(v, w) {
				supports = append(supports, b.is(y, w))
			} else {
				clashes = append(clashes, b.is(y, w))
			}
		}
		if !b.spend(min(len(supports), 2*len(clashes)) + b.Puzzle.Values/testsPerStep + 1) {
			return
		}
		if len(clashes) > 1 && len(supports) <= max(shortSupport, 2*len(clashes)) {
			b.clause(supports...)
			continue
		}
		for _, clash := range clashes {
			b.clause(supports[0], clash.Not())
		}
	}
}

// state is what an automaton remembers. It starts at zero.
type state struct{ a, b int }

// transition gives the state after a value at a place on the line, if the value
// may stand there.
type transition func(from state, place, value int) (to state, allowed bool)

// edge joins two states, numbered within their layers.
type edge struct {
	from, to int
	values   []int
}

// automaton requires that the cells' values lead to an accepted state. Each
// step has a literal for each live state and edge, and each of those needs a
// neighbour on both sides, so propagation leaves only values on a whole path.
func (b *builder) automaton(cells []grid.Cell, step transition, accept func(state) bool) {
	layers, last := b.unroll(cells, step)
	if b.fault != nil {
		return
	}
	alive := map[int]bool{}
	for i, s := range last {
		alive[i] = accept(s)
	}
	for place := len(layers) - 1; place >= 0; place-- {
		layers[place] = slices.DeleteFunc(layers[place], func(e edge) bool { return !alive[e.to] })
		clear(alive)
		for _, e := range layers[place] {
			alive[e.from] = true
		}
	}
	before := map[int]sat.Lit{0: always}
	for place, edges := range layers {
		before = b.layer(cells[place], edges, before)
	}
}

// unroll lists the edges that can be reached, and the states at the end.
func (b *builder) unroll(cells []grid.Cell, step transition) (layers [][]edge, states []state) {
	states = []state{{}}
	for place, cell := range cells {
		var next []state
		var edges []edge
		numbers, known := map[state]int{}, map[[2]int]int{}
		for from, s := range states {
			before := len(edges)
			for value := range b.Candidates(cell) {
				reached, allowed := step(s, place, value)
				if !allowed {
					continue
				}
				if _, seen := numbers[reached]; !seen {
					numbers[reached], next = len(next), append(next, reached)
				}
				ends := [2]int{from, numbers[reached]}
				if _, seen := known[ends]; !seen {
					known[ends], edges = len(edges), append(edges, edge{from: ends[0], to: ends[1]})
				}
				edges[known[ends]].values = append(edges[known[ends]].values, value)
			}
			if !b.spend(b.Puzzle.Values + edgeWork*(len(edges)-before)) {
				return nil, nil
			}
		}
		layers, states = append(layers, edges), next
	}
	return layers, states
}

// edgeWork is the memory that an edge takes, in literals, besides its values.
const edgeWork = 24

// layer encodes one step, and returns the literals of the states after it.
func (b *builder) layer(cell grid.Cell, edges []edge, before map[int]sat.Lit) map[int]sat.Lit {
	if !b.spend(len(edges)) {
		return nil
	}
	leaving, entering, using := map[int][]sat.Lit{}, map[int][]sat.Lit{}, map[int][]sat.Lit{}
	for _, e := range edges {
		taken := b.newLit()
		leaving[e.from], entering[e.to] = append(leaving[e.from], taken), append(entering[e.to], taken)
		needs := []sat.Lit{taken.Not()}
		for _, value := range e.values {
			needs, using[value] = append(needs, b.is(cell, value)), append(using[value], taken)
		}
		b.clause(needs...)
	}
	for value := range b.Candidates(cell) {
		b.clause(append(using[value], b.is(cell, value).Not())...)
	}
	for _, from := range slices.Sorted(maps.Keys(leaving)) {
		b.anyOf(before[from], leaving[from])
	}
	after, targets := map[int]sat.Lit{}, slices.Sorted(maps.Keys(entering))
	for i, lit := range b.choice(len(targets)) {
		after[targets[i]] = lit
		b.anyOf(lit, entering[targets[i]])
	}
	return after
}

// anyOf makes a literal hold exactly when one of the others does.
func (b *builder) anyOf(whole sat.Lit, parts []sat.Lit) {
	b.clause(append(slices.Clip(parts), whole.Not())...)
	for _, part := range parts {
		b.clause(part.Not(), whole)
	}
}
