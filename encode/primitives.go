package encode

import (
	"context"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// maxRuleWork limits the steps spent on encoding one puzzle's variant rules. A
// step takes about the memory of a literal in a clause.
const maxRuleWork = sat.MaxLiterals

// ruleState is what the encodings of rules share.
type ruleState struct {
	ctx  context.Context
	work int
	// fault is set once the work or the time has run out. The formula is then void.
	fault error
	// values and digits have the cells that have been made numbers.
	values, digits map[grid.Cell]sat.Int
	boxes          map[grid.Cell]*grid.House
	// sees tells, by two cells' indices, whether they share a house.
	sees []bool
	// present has, for some sets of distinct cells, whether they hold each value.
	present    map[string][]sat.Lit
	groupIndex groupIndex
	// cutter is made on first use.
	cutter *partitioner
	// outline, if set, takes the sums and the sets of values in place of the formula.
	outline *Outline
}

func newRuleState(ctx context.Context) ruleState {
	return ruleState{
		ctx:        ctx,
		values:     map[grid.Cell]sat.Int{},
		digits:     map[grid.Cell]sat.Int{},
		present:    map[string][]sat.Lit{},
		groupIndex: groupIndex{byLeast: map[sat.Lit][]int{}},
	}
}

// spend reports whether that much more work may be done.
func (b *builder) spend(steps int) bool {
	if b.work += steps; b.fault == nil {
		b.fault = b.ctx.Err()
	}
	if b.fault == nil && b.work > maxRuleWork {
		b.fault = b.asInputError(sat.ErrTooLarge)
	}
	return b.fault == nil
}

// when adds constraints that bind only if the literal holds, as well as those
// that enforce the current rule.
func (b *builder) when(lit sat.Lit, add func()) {
	outer := b.enforced
	if lit != always {
		b.enforced = append(slices.Clip(outer), lit)
	}
	add()
	b.enforced = outer
}

// unconditionally adds constraints that bind even if the current rule is switched off. They
// must do no more than define helper variables.
func (b *builder) unconditionally(add func()) {
	outer := b.enforced
	b.enforced = nil
	add()
	b.enforced = outer
}

// either requires the constraints of one of two cases.
func (b *builder) either(one, other func()) {
	cases := b.choice(2)
	b.when(cases[0], one)
	b.when(cases[1], other)
}

// require adds a primitive under the current enforcement.
func (b *builder) require(primitive sat.Primitive) { b.formula.Require(primitive, b.enforced...) }

// clause requires one of the literals. They may repeat, or be constants.
func (b *builder) clause(lits ...sat.Lit) {
	clause := append(make([]sat.Lit, 0, len(lits)+len(b.enforced)), lits...)
	for _, lit := range b.enforced {
		clause = append(clause, lit.Not())
	}
	if slices.Contains(clause, always) {
		return
	}
	slices.Sort(clause)
	clause = slices.Compact(clause)
	if len(clause) > 0 && clause[0] == never {
		clause = clause[1:]
	}
	for i := 1; i < len(clause); i++ {
		if clause[i] == clause[i-1].Not() {
			return
		}
	}
	b.formula.Clauses = append(b.formula.Clauses, clause)
}

// group requires from least to most of the literals, which are constants or
// have distinct variables. It keeps the slice.
func (b *builder) group(lits []sat.Lit, least, most int) {
	lits = slices.DeleteFunc(lits, func(lit sat.Lit) bool {
		if lit == always {
			least, most = least-1, most-1
		}
		return lit.Constant()
	})
	g := sat.Group{Lits: lits, Min: max(least, 0), Max: min(most, len(lits))}
	switch {
	case g.Min > g.Max:
		b.clause()
	case g.Min > 0 || g.Max < len(lits):
		b.require(g)
	}
}

// choice returns literals of which exactly one holds, if the current rule is enforced.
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

// anyOf makes a literal hold exactly when one of the others does.
func (b *builder) anyOf(whole sat.Lit, parts []sat.Lit) {
	b.clause(append(slices.Clip(parts), whole.Not())...)
	for _, part := range parts {
		b.clause(part.Not(), whole)
	}
}

// places has the literal for a value in each of the cells.
func (b *builder) places(cells []grid.Cell, value int) []sat.Lit {
	lits := make([]sat.Lit, len(cells), len(cells)+1)
	for i, cell := range cells {
		lits[i] = b.is(cell, value)
	}
	return lits
}

// among returns a literal that holds exactly when the cell's value passes a test.
func (b *builder) among(cell grid.Cell, test func(value int) bool) sat.Lit {
	var with, without []sat.Lit
	for value := range b.Candidates(cell) {
		if test(value) {
			with = append(with, b.is(cell, value))
		} else {
			without = append(without, b.is(cell, value))
		}
	}
	var lit sat.Lit
	b.unconditionally(func() { lit = b.presence(with, without) })
	return lit
}

// value returns a cell's value as a number.
func (b *builder) value(cell grid.Cell) sat.Int {
	number, known := b.values[cell]
	if !known {
		for value := range b.Candidates(cell) {
			number = append(number, sat.Option{Lit: b.is(cell, value), Value: value})
		}
		b.values[cell] = number
	}
	return number
}

func (b *builder) valuesOf(cells []grid.Cell) []sat.Int {
	numbers := make([]sat.Int, len(cells))
	for i, cell := range cells {
		numbers[i] = b.value(cell)
	}
	return numbers
}

// The memory that a row of a table and a move of an automaton take, in steps.
const (
	rowWork  = 2
	moveWork = 3
)

// table requires that the cells' values form one of the rows or, if those are
// forbidden, none of them.
func (b *builder) table(cells []grid.Cell, rows [][]int, forbidden bool) {
	if b.spend(len(cells)) {
		b.require(sat.Table{Ints: b.valuesOf(cells), Rows: rows, Forbidden: forbidden})
	}
}

// testsPerStep is how many tests of two values take as long as writing a literal.
const testsPerStep = 32

// relate requires that the values of two cells pass a test. It lists the pairs
// that pass or those that fail, whichever are fewer.
func (b *builder) relate(x, y grid.Cell, test func(x, y int) bool) {
	first, second := b.value(x), b.value(y)
	passes, passing := make([]bool, 0, len(first)*len(second)), 0
	for _, v := range first {
		for _, w := range second {
			passes = append(passes, test(v.Value, w.Value))
			if passes[len(passes)-1] {
				passing++
			}
		}
	}
	forbidden, listed := 2*passing > len(passes), min(passing, len(passes)-passing)
	if !b.spend(len(passes)/testsPerStep+listed*rowWork) || forbidden && listed == 0 {
		return
	}
	rows, backing := make([][]int, 0, listed), make([]int, 0, 2*listed)
	for i, passed := range passes {
		if passed != forbidden {
			backing = append(backing, first[i/len(second)].Value, second[i%len(second)].Value)
			rows = append(rows, backing[len(backing)-2:])
		}
	}
	b.table([]grid.Cell{x, y}, rows, forbidden)
}

// accepts requires that the cells' values can lead from a start to an accepting state.
func (b *builder) accepts(cells []grid.Cell, starts, accepts []int, moves []sat.Move) {
	if b.spend(len(cells)) {
		b.require(sat.Automaton{Ints: b.valuesOf(cells), Starts: starts, Accepts: accepts, Moves: moves})
	}
}

// state is what an automaton remembers: two numbers, whose meaning each rule chooses.
// Both start at zero.
type state struct{ a, b int }

// transition gives the state after a value at a place on the line, if the value
// may stand there.
type transition func(from state, place, value int) (to state, allowed bool)

// automaton requires that the cells' values lead to an accepted state. It lists
// the moves that the candidates can reach, with new states at each place.
func (b *builder) automaton(cells []grid.Cell, step transition, accept func(state) bool) {
	var moves []sat.Move
	states, first := []state{{}}, 0
	for place, cell := range cells {
		numbers, end := map[state]int{}, len(states)
		for from := first; from < end; from++ {
			if !b.spend(moveWork * len(b.value(cell))) {
				return
			}
			for _, option := range b.value(cell) {
				to, allowed := step(states[from], place, option.Value)
				if !allowed {
					continue
				}
				if _, seen := numbers[to]; !seen {
					numbers[to] = len(states)
					states = append(states, to)
				}
				moves = append(moves, sat.Move{From: from, Value: option.Value, To: numbers[to]})
			}
		}
		first = end
	}
	var accepts []int
	for number := first; number < len(states); number++ {
		if accept(states[number]) {
			accepts = append(accepts, number)
		}
	}
	b.accepts(cells, []int{0}, accepts, moves)
}

// connected requires that some of the literals hold, and that those form one area
// of a graph. The area has no more than most nodes, unless that is 0.
func (b *builder) connected(nodes []sat.Lit, neighbours [][]int, most int) {
	area := sat.Connected{Nodes: nodes, Max: most}
	for node, others := range neighbours {
		for _, other := range others {
			if other > node {
				area.Edges = append(area.Edges, [2]int{node, other})
			}
		}
	}
	b.clause(nodes...)
	if b.spend(len(nodes) + rowWork*len(area.Edges)) {
		b.require(area)
	}
}
