package sat

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"
)

const (
	// shortSupport is the longest list of supports that is written even where a
	// shorter list of clashes would do. Supports propagate more.
	shortSupport = 16
	// testsPerLiteral is how many tests of two values take as long as writing a literal.
	testsPerLiteral = 32
	// arcWork is the memory that an arc takes, in literals.
	arcWork = 4
)

// relate requires that two numbers' options, by their indices, pass a test. Each
// option needs a partner that supports it, which keeps the pair arc consistent.
func (w *flattener) relate(x, y Int, test func(i, j int) bool) {
	if w.spend(len(x) * len(y) / testsPerLiteral) {
		w.support(x, y, test)
		w.support(y, x, func(j, i int) bool { return test(i, j) })
	}
}

func (w *flattener) support(x, y Int, test func(i, j int) bool) {
	var supports, clashes []Lit
	for i, option := range x {
		supports, clashes = append(supports[:0], option.Lit.Not()), clashes[:0]
		for j, other := range y {
			if test(i, j) {
				supports = append(supports, other.Lit)
			} else {
				clashes = append(clashes, other.Lit)
			}
		}
		if len(clashes) > 1 && len(supports) <= max(shortSupport, 2*len(clashes)) {
			w.require(supports...)
			continue
		}
		for _, clash := range clashes {
			w.require(option.Lit.Not(), clash.Not())
		}
	}
}

func (t Table) flatten(w *flattener) {
	switch {
	case !w.spend(len(t.Rows) * len(t.Ints) / testsPerLiteral):
	case len(t.Ints) == 2:
		x, y := t.Ints[0], t.Ints[1]
		listed := make([]bool, len(x)*len(y))
		for _, row := range t.Rows {
			i, inX := x.find(row[0])
			j, inY := y.find(row[1])
			if inX && inY {
				listed[i*len(y)+j] = true
			}
		}
		w.relate(x, y, func(i, j int) bool { return listed[i*len(y)+j] != t.Forbidden })
	case t.Forbidden:
		clause := make([]Lit, len(t.Ints))
		for _, row := range t.Rows {
			for i, value := range row {
				clause[i] = t.Ints[i].Is(value).Not()
			}
			w.require(clause...)
		}
	case w.spend(len(t.Rows) * len(t.Ints)):
		t.Automaton().flatten(w)
	}
}

// Automaton returns one that accepts the table's rows, be they allowed or forbidden.
func (t Table) Automaton() Automaton {
	a := Automaton{Ints: t.Ints, Starts: []int{0}}
	children := map[[2]int]int{}
	for _, row := range t.Rows {
		state := 0
		for _, value := range row {
			child, known := children[[2]int{state, value}]
			if !known {
				child = len(children) + 1
				children[[2]int{state, value}] = child
				a.Moves = append(a.Moves, Move{state, value, child})
			}
			state = child
		}
		a.Accepts = append(a.Accepts, state)
	}
	return a
}

// flatten gives each step a literal for each live state and edge. Each of those
// needs a neighbour on both sides, so propagation leaves only the values that lie
// on a whole path.
func (a Automaton) flatten(w *flattener) {
	layers, accepted := a.unroll(w)
	if !accepted {
		w.require()
		return
	}
	before := []Lit{w.on}
	for place, arcs := range merged(layers) {
		before = w.layer(a.Ints[place], arcs, before)
	}
}

// Arc is a move at one place, by the index of an option of that place's number. Its
// states are numbered within their layers.
type Arc struct{ From, To, Option int32 }

// Layers lists the arcs at each place that lie on an accepted path, in order. The
// first and the last layer have one state. It reports whether there is such a path,
// and fails as [Formula.Flatten] does.
func (a Automaton) Layers(ctx context.Context) (layers [][]Arc, accepted bool, err error) {
	w := &flattener{ctx: ctx, budget: MaxLiterals}
	layers, accepted = a.unroll(w)
	return merged(layers), accepted, w.err
}

func compareArcs(a, b Arc) int {
	return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To), cmp.Compare(a.Option, b.Option))
}

// unroll lists the arcs that can be reached at each place. The starts become one
// state, and so do the accepting states at the end. It reports whether any is reached.
func (a Automaton) unroll(w *flattener) (layers [][]Arc, accepted bool) {
	leaving, accepts := map[int][]Move{}, map[int]bool{}
	for _, move := range a.Moves {
		leaving[move.From] = append(leaving[move.From], move)
	}
	for _, state := range a.Accepts {
		accepts[state] = true
	}
	w.spend(len(a.Moves) / arcWork)
	states := a.Starts
	for place, n := range a.Ints {
		var arcs []Arc
		var next []int
		numbers, last := map[int]int{}, place == len(a.Ints)-1
		for from, state := range states {
			if !w.spend(len(leaving[state])) {
				return nil, false
			}
			if place == 0 {
				from = 0
			}
			for _, move := range leaving[state] {
				option, possible := n.find(move.Value)
				if !possible || last && !accepts[move.To] {
					continue
				}
				to, seen := numbers[move.To]
				if !seen && (!last || len(next) == 0) {
					to, numbers[move.To] = len(next), len(next)
					next = append(next, move.To)
				}
				arcs = append(arcs, Arc{int32(from), int32(to), int32(option)})
			}
		}
		layers, states = append(layers, arcs), next
	}
	return layers, slices.ContainsFunc(states, func(state int) bool { return accepts[state] })
}

// merged drops the states that lead nowhere, and merges those that have the same
// future. Each layer comes back sorted.
func merged(layers [][]Arc) [][]Arc {
	renamed := map[int32]int32{0: 0}
	for place, arcs := range slices.Backward(layers) {
		var live, kept []Arc
		for _, a := range arcs {
			if to, alive := renamed[a.To]; alive {
				live = append(live, Arc{a.From, to, a.Option})
			}
		}
		slices.SortFunc(live, compareArcs)
		live = slices.Compact(live)
		clear(renamed)
		byFuture := map[string]int32{}
		for len(live) > 0 {
			var future []byte
			count := 0
			for ; count < len(live) && live[count].From == live[0].From; count++ {
				future = binary.AppendUvarint(future, uint64(live[count].To))
				future = binary.AppendUvarint(future, uint64(live[count].Option))
			}
			name, known := byFuture[string(future)]
			if !known {
				name = int32(len(byFuture))
				byFuture[string(future)] = name
				for _, a := range live[:count] {
					kept = append(kept, Arc{name, a.To, a.Option})
				}
			}
			renamed[live[0].From] = name
			live = live[count:]
		}
		layers[place] = kept
	}
	return layers
}

// edge is the arcs between two states, with the literals of their options.
type edge struct {
	from, to int32
	arcs     []Arc
}

// layer encodes one step, and returns the literals of the states after it.
func (w *flattener) layer(n Int, arcs []Arc, before []Lit) (after []Lit) {
	var edges []edge
	states := int32(0)
	for i, a := range arcs {
		if i == 0 || a.From != arcs[i-1].From || a.To != arcs[i-1].To {
			edges = append(edges, edge{from: a.From, to: a.To})
		}
		last := &edges[len(edges)-1]
		last.arcs = arcs[i-len(last.arcs) : i+1]
		states = max(states, a.To+1)
	}
	after = w.choice(int(states))
	exits, entries := make([]int, len(before)), make([]int, len(after))
	for _, e := range edges {
		exits[e.from]++
		entries[e.to]++
	}
	leaving, entering, using := make([][]Lit, len(before)), make([][]Lit, len(after)), make([][]Lit, len(n))
	for _, e := range edges {
		var taken Lit
		switch {
		case exits[e.from] == 1:
			taken = before[e.from]
		case entries[e.to] == 1:
			taken = after[e.to]
		default:
			taken = w.newLit()
		}
		leaving[e.from] = append(leaving[e.from], taken)
		entering[e.to] = append(entering[e.to], taken)
		needs := []Lit{taken.Not()}
		for _, a := range e.arcs {
			needs = append(needs, n[a.Option].Lit)
			using[a.Option] = append(using[a.Option], taken)
		}
		w.define(needs...)
	}
	for i, option := range n {
		w.require(append(using[i], option.Lit.Not())...)
	}
	for i, state := range before {
		w.defineAny(state, leaving[i])
	}
	for i, state := range after {
		w.defineAny(state, entering[i])
	}
	return after
}
