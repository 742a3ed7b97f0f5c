package grid

import (
	"errors"
	"fmt"
	"slices"
)

// Machine is a finite automaton, whose states are numbered from 0. It accepts a
// line if some path of moves reads it from a start to an accepting state. Several
// moves may leave a state with one value.
type Machine struct {
	Start, Accept []int
	Moves         []Move
}

// Move leads from one state to another by reading a value, or a [Break].
type Move struct{ From, Value, To int }

// Break is what a machine reads between two groups of cells.
const Break = 0

// Limits on a machine, which is unrolled once for each cell of its line.
const (
	maxStates = 1 << 16
	maxMoves  = 1 << 20
)

// BuildMachine finds the states that step can reach from the starts, and returns
// them as a machine. step lists the states that may follow a digit, or none if
// the digit may not stand there.
func BuildMachine[S comparable](s Shape, starts []S, step func(from S, digit int) []S, accept func(S) bool) (*Machine, error) {
	var states []S
	numbers := map[S]int{}
	number := func(state S) int {
		if _, known := numbers[state]; !known {
			numbers[state] = len(states)
			states = append(states, state)
		}
		return numbers[state]
	}
	m := &Machine{}
	for _, start := range starts {
		m.Start = append(m.Start, number(start))
	}
	for from := 0; from < len(states); from++ {
		if accept(states[from]) {
			m.Accept = append(m.Accept, from)
		}
		for value := 1; value <= s.Values; value++ {
			for _, to := range step(states[from], s.Digit(value)) {
				m.Moves = append(m.Moves, Move{from, value, number(to)})
			}
		}
		if len(states) > maxStates || len(m.Moves) > maxMoves {
			return nil, &InputError{Err: errMachineSize}
		}
	}
	return m, nil
}

var errMachineSize = fmt.Errorf("a machine may have %d states and %d moves at most", maxStates, maxMoves)

func machined(r Rule, s Shape) error {
	form := listing(1, maxCells)
	if r.Groups != nil {
		form = grouped(0)
	}
	if err := form(r, s); err != nil {
		return err
	}
	if r.Machine == nil {
		return errors.New("it needs a machine")
	}
	isState := func(state int) bool { return 0 <= state && state < maxStates }
	if !every(r.Machine.Start, isState) || !every(r.Machine.Accept, isState) || len(r.Machine.Moves) > maxMoves {
		return errMachineSize
	}
	for _, move := range r.Machine.Moves {
		if !isState(move.From) || !isState(move.To) {
			return errMachineSize
		}
		if move.Value < Break || move.Value > s.Values {
			return valuesInRange(Rule{Values: []int{move.Value}}, s)
		}
	}
	return nil
}

func automaton(r Rule, _ Shape, g Grid) bool {
	line := g.along(r.Cells)
	for i, group := range r.Groups {
		if i > 0 {
			line = append(line, Break)
		}
		line = append(line, g.along(group)...)
	}
	states := unique(r.Machine.Start)
	for _, value := range line {
		var next []int
		for _, move := range r.Machine.Moves {
			if move.Value != value {
				continue
			}
			if _, reached := slices.BinarySearch(states, move.From); reached {
				next = append(next, move.To)
			}
		}
		states = unique(next)
	}
	return slices.ContainsFunc(r.Machine.Accept, func(state int) bool {
		_, reached := slices.BinarySearch(states, state)
		return reached
	})
}
