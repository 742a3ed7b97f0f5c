package wide

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// diagram is a rule as a multi-valued decision diagram: a graph in layers, whose arcs
// each need a literal. The rule holds if a path leads from the first state to the last.
type diagram struct {
	// options lists the literals, layer by layer. Each has the next few of arcs.
	options []option
	arcs    []arc
	states  int
	// blamed has the literals that are blamed when the rule fails.
	blamed []Lit
}

type option struct {
	lit  Lit
	arcs int32
}

// arc joins two states. Each is given as its number times stride, which spares the
// vector kernel two shifts in its innermost loop.
type arc struct{ from, to uint16 }

const (
	stride    = 8
	maxStates = 1 << 16 / stride
)

// Move leads from a state before a layer to a state after it, if a literal holds.
// States may have any numbers, but the first layer starts from 0.
type Move struct {
	From, To int
	Lit      Lit
}

// newDiagram drops from moves those that lead nowhere, and merges the states that have
// the same future. It reports whether any path is left.
func newDiagram(moves [][]Move) (d diagram, ok bool) {
	// Working backwards, it numbers the states from the last, which is 0.
	var numbers map[int]int
	d.states = 1
	for layer := len(moves) - 1; layer >= 0; layer-- {
		var live []Move
		for _, m := range moves[layer] {
			if to, leads := numbers[m.To]; leads || layer == len(moves)-1 {
				live = append(live, Move{m.From, to, m.Lit})
			}
		}
		moves[layer], numbers = d.addStates(live)
	}
	forwards := func(state int) uint16 { return uint16((d.states - 1 - state) * stride) }
	for _, layer := range moves {
		slices.SortStableFunc(layer, func(a, b Move) int { return cmp.Compare(a.Lit, b.Lit) })
		for i, m := range layer {
			if i == 0 || m.Lit != layer[i-1].Lit {
				d.options = append(d.options, option{lit: m.Lit})
			}
			d.options[len(d.options)-1].arcs++
			d.arcs = append(d.arcs, arc{forwards(m.From), forwards(m.To)})
		}
	}
	return d, len(moves[0]) > 0
}

// addStates gives new numbers to the states that a layer's moves leave. States with the
// same moves share a number, and only one copy of their moves is returned.
func (d *diagram) addStates(moves []Move) (merged []Move, numbers map[int]int) {
	slices.SortFunc(moves, func(a, b Move) int {
		return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.Lit, b.Lit), cmp.Compare(a.To, b.To))
	})
	moves = slices.Compact(moves)
	numbers, byFuture := map[int]int{}, map[string]int{}
	for len(moves) > 0 {
		state, end := moves[0].From, 0
		var future []byte
		for ; end < len(moves) && moves[end].From == state; end++ {
			future = binary.AppendUvarint(future, uint64(moves[end].Lit))
			future = binary.AppendUvarint(future, uint64(moves[end].To))
		}
		if _, known := byFuture[string(future)]; !known {
			byFuture[string(future)] = d.states
			for _, m := range moves[:end] {
				merged = append(merged, Move{d.states, m.To, m.Lit})
			}
			d.states++
		}
		numbers[state], moves = byFuture[string(future)], moves[end:]
	}
	return merged, numbers
}
