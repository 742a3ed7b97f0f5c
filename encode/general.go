package encode

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// anyRule requires one of the rule's members. Each is enforced by a literal of its
// own, unless it is a literal already.
func (b *builder) anyRule(rule grid.Rule) {
	lits := make([]sat.Lit, len(rule.Rules))
	for i, member := range rule.Rules {
		if (member.Kind == grid.Allow || member.Kind == grid.Forbid) && len(member.Cells) == 1 {
			lits[i] = b.among(member.Cells[0], func(value int) bool {
				return slices.Contains(member.Values, value) == (member.Kind == grid.Allow)
			})
			continue
		}
		lits[i] = b.newLit()
		b.when(lits[i], func() { b.encodeAll(expand(b.Puzzle.Shape, member)) })
	}
	b.clause(lits...)
}

// related applies a rule's test to the cells that are at most reach apart in its list.
func related(reach int) encoding {
	return func(b *builder, rule grid.Rule) {
		test := b.pairTest(rule)
		for i := 0; i < len(rule.Cells) && b.fault == nil; i++ {
			for _, before := range rule.Cells[max(i-reach, 0):i] {
				b.relate(before, rule.Cells[i], test)
			}
		}
	}
}

// pairTest returns the rule's test on two values, and asks it about each pair once.
func (b *builder) pairTest(rule grid.Rule) func(x, y int) bool {
	const unasked, passes, fails = 0, 1, 2
	width := b.Puzzle.Values + 1
	verdicts, test := make([]uint8, width*width), rule.Test(b.Puzzle.Shape)
	b.spend(len(verdicts)/testsPerStep + len(rule.Tuples))
	for _, tuple := range rule.Tuples {
		verdicts[tuple[0]*width+tuple[1]] = passes
	}
	pair := make([]int, 2)
	return func(x, y int) bool {
		verdict := &verdicts[x*width+y]
		if *verdict == unasked && rule.Tuples == nil && b.spend(1) {
			pair[0], pair[1] = x, y
			*verdict = fails
			if test(pair) {
				*verdict = passes
			}
		}
		return *verdict == passes
	}
}

// tableRule tries a test on every filling of the cells, and keeps the result as an
// automaton: a list of the fillings that pass could have millions of rows.
func (b *builder) tableRule(rule grid.Rule) {
	if rule.Tuples != nil {
		b.table(rule.Cells, rule.Tuples, false)
		return
	}
	d := diagram{builder: b, cells: rule.Cells, test: rule.Test(b.Puzzle.Shape), states: map[string]int{}}
	if start := d.stateAfter(make([]int, 0, len(rule.Cells))); start == deadState {
		b.clause()
	} else {
		b.accepts(rule.Cells, []int{start}, []int{finalState}, d.moves)
	}
}

// diagram builds the smallest automaton that accepts the fillings that pass a test.
type diagram struct {
	*builder
	cells []grid.Cell
	test  func(values []int) bool
	// states numbers each state by the moves that leave it.
	states map[string]int
	moves  []sat.Move
}

const (
	deadState  = -1
	finalState = 0
)

// stateAfter returns the state that is reached by the values of the first cells.
func (d *diagram) stateAfter(values []int) int {
	if len(values) == len(d.cells) {
		if d.spend(1) && d.test(values) {
			return finalState
		}
		return deadState
	}
	var leaving []sat.Move
	var key []byte
	for value := range d.Candidates(d.cells[len(values)]) {
		if d.fault != nil {
			return deadState
		}
		if to := d.stateAfter(append(values, value)); to != deadState {
			leaving = append(leaving, sat.Move{Value: value, To: to})
			key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(value)), uint64(to))
		}
	}
	if leaving == nil {
		return deadState
	}
	number, known := d.states[string(key)]
	if !known && d.spend(moveWork*len(leaving)) {
		number = len(d.states) + 1
		d.states[string(key)] = number
		for _, move := range leaving {
			d.moves = append(d.moves, sat.Move{From: number, Value: move.Value, To: move.To})
		}
	}
	return number
}

func (b *builder) automatonRule(rule grid.Rule) {
	if !b.spend(moveWork * len(rule.Machine.Moves)) {
		return
	}
	line := b.valuesOf(rule.Cells)
	for i, group := range rule.Groups {
		if i > 0 {
			line = append(line, sat.Constant(grid.Break))
		}
		line = append(line, b.valuesOf(group)...)
	}
	moves := make([]sat.Move, len(rule.Machine.Moves))
	for i, move := range rule.Machine.Moves {
		moves[i] = sat.Move(move)
	}
	if b.spend(len(line)) {
		b.require(sat.Automaton{Ints: line, Starts: rule.Machine.Start, Accepts: rule.Machine.Accept, Moves: moves})
	}
}

// regex makes an automaton of the program that package regexp would run. Its
// states are the instructions that read a value, and the one that matches.
func (b *builder) regex(rule grid.Rule) {
	program, err := programOf(b.Puzzle.Shape, rule.Pattern)
	if err != nil {
		b.fault = err
		return
	}
	var accepts []int
	var moves []sat.Move
	for from, instruction := range program.Inst {
		if instruction.Op == syntax.InstMatch {
			accepts = append(accepts, from)
		}
		if len(instruction.Rune) == 0 {
			continue
		}
		targets := b.statesAt(program, instruction.Out)
		for value := 1; value <= b.Puzzle.Values; value++ {
			if !instruction.MatchRune(rune(value)) || !b.spend(moveWork*len(targets)) {
				continue
			}
			for _, to := range targets {
				moves = append(moves, sat.Move{From: from, Value: value, To: to})
			}
		}
	}
	b.accepts(rule.Cells, b.statesAt(program, uint32(program.Start)), accepts, moves)
}

func programOf(shape grid.Shape, pattern string) (*syntax.Prog, error) {
	compiled, err := shape.Regexp(pattern)
	if err != nil {
		return nil, err
	}
	tree, err := syntax.Parse(compiled.String(), syntax.Perl)
	if err != nil {
		return nil, err
	}
	return syntax.Compile(tree.Simplify())
}

// statesAt lists the states that an instruction leads to without reading. The
// only assertions are those at the two ends, which hold wherever they are met.
func (b *builder) statesAt(program *syntax.Prog, first uint32) (states []int) {
	seen := map[uint32]bool{}
	for queue := []uint32{first}; len(queue) > 0 && b.spend(1); queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		switch instruction := program.Inst[queue[0]]; instruction.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			queue = append(queue, instruction.Out, instruction.Arg)
		case syntax.InstNop, syntax.InstEmptyWidth, syntax.InstCapture:
			queue = append(queue, instruction.Out)
		default:
			states = append(states, int(queue[0]))
		}
	}
	return states
}

func (b *builder) connectedRule(rule grid.Rule) {
	if !b.spend(len(rule.Cells) * b.Puzzle.Values) {
		return
	}
	listed := setOf(b.Puzzle.Values, rule.Values...)
	nodes := make([]sat.Lit, len(rule.Cells))
	for i, cell := range rule.Cells {
		nodes[i] = b.among(cell, listed.has)
	}
	b.connected(nodes, neighboursAmong(b.Puzzle.Shape, rule.Cells), 0)
}

// neighboursAmong lists, for each of the cells, the places of its neighbours in the list.
func neighboursAmong(shape grid.Shape, cells []grid.Cell) [][]int {
	places := make(map[grid.Cell]int, len(cells))
	for i, cell := range cells {
		places[cell] = i
	}
	neighbours := make([][]int, len(cells))
	for i, cell := range cells {
		for _, other := range shape.Neighbours(cell) {
			if place, listed := places[other]; listed {
				neighbours[i] = append(neighbours[i], place)
			}
		}
	}
	return neighbours
}
