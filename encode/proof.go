package encode

import "github.com/gridsat/gridsat/grid"

// ReduceForProof reduces a valid puzzle no further than a reader can check by eye: a
// given decides its cell, and a house that has enough givens of a value has no
// other place for it. Nothing follows from that in turn, so an open cell may be
// left with one candidate or none, and Refutation stays empty.
func ReduceForProof(puzzle *grid.Puzzle) *Reduced {
	r := newReduced(puzzle)
	r.RulesOnly = true
	givens := make([]int, puzzle.Values+1)
	for _, house := range r.Houses {
		clear(givens)
		full := setOf(puzzle.Values)
		for _, cell := range house.Cells {
			value := puzzle.Givens.At(cell)
			if givens[value]++; value != 0 && givens[value] >= house.Max {
				full.add(value)
			}
		}
		for _, cell := range house.Cells {
			for i, word := range full {
				r.set(r.index(cell))[i] &^= word
			}
		}
	}
	for index, cell := range r.cells() {
		if value := puzzle.Givens.At(cell); value != 0 {
			clear(r.set(index))
			r.set(index).add(value)
			r.fixed[index] = value
		}
	}
	return r
}
