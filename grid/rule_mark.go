package grid

import (
	"errors"
	"fmt"
	"slices"
)

// The rules that mark cells, edges and areas.
const (
	// Cage: Cells differ and, if there is a Values[0], add up to it.
	Cage Kind = "cage"
	// Sum: Cells add up to Values[0], and may repeat values. A little killer is one.
	Sum Kind = "sum"
	// Odd: each of Cells is odd.
	Odd Kind = "odd"
	// Even: each of Cells is even.
	Even Kind = "even"
	// Minimum: each of Cells is below its edge neighbours that are not in Cells.
	Minimum Kind = "minimum"
	// Maximum: each of Cells is above its edge neighbours that are not in Cells.
	Maximum Kind = "maximum"
	// Difference: the two Cells differ by Values[0].
	Difference Kind = "difference"
	// Ratio: one of the two Cells is Values[0] times the other.
	Ratio Kind = "ratio"
	// XV: the two Cells add up to Values[0], which is 10 or 5.
	XV Kind = "xv"
	// Quadruple: Cells hold each of Values at least as often as it is listed.
	Quadruple Kind = "quadruple"
	// Clone: Cells[i] equals Others[i].
	Clone Kind = "clone"
	// ColumnIndexer: value V in one of Cells, at row R and column C, puts C at
	// row R and column V.
	ColumnIndexer Kind = "columnindexer"
	// RowIndexer: value V in one of Cells, at row R and column C, puts R at row V
	// and column C.
	RowIndexer Kind = "rowindexer"
	// BoxIndexer: value V in one of Cells, at place P of its box, puts P at place V.
	BoxIndexer Kind = "boxindexer"
)

var (
	marksOnly = all(listing(1, MaxSide*MaxSide), clues(0, 0))
	dot       = all(listing(2, 2), clues(1, 1))
	indexer   = all(marksOnly, squares, undivided)
)

var markMeanings = map[Kind]meaning{
	Cage: {all(listing(1, maxCells), clues(0, 1), listedOnce), func(r Rule, _ Shape, g Grid) bool {
		values := g.along(r.Cells)
		return len(unique(values)) == len(values) && (len(r.Values) == 0 || total(values) == r.Values[0])
	}},
	Sum:     {cluedLine, onValues(func(v []int, clue int) bool { return total(v) == clue })},
	Odd:     {marksOnly, onValues(func(v []int, _ int) bool { return every(v, func(x int) bool { return x%2 == 1 }) })},
	Even:    {marksOnly, onValues(func(v []int, _ int) bool { return every(v, func(x int) bool { return x%2 == 0 }) })},
	Minimum: {marksOnly, extreme(func(marked, other int) bool { return marked < other })},
	Maximum: {marksOnly, extreme(func(marked, other int) bool { return marked > other })},

	Difference: {dot, onValues(func(v []int, clue int) bool { return slices.Max(v)-slices.Min(v) == clue })},
	Ratio:      {dot, onValues(func(v []int, clue int) bool { return v[0] == v[1]*clue || v[1] == v[0]*clue })},
	XV:         {all(dot, fiveOrTen), onValues(func(v []int, clue int) bool { return total(v) == clue })},
	Quadruple:  {all(listing(1, maxCells), clues(0, maxCells), countable), quadruple},
	Clone: {all(paired, clues(0, 0)), func(r Rule, _ Shape, g Grid) bool {
		return slices.Equal(g.along(r.Cells), g.along(r.Others))
	}},
	ColumnIndexer: {indexer, func(r Rule, _ Shape, g Grid) bool {
		return every(r.Cells, func(c Cell) bool { return g[c.Row][g.At(c)-1] == c.Column+1 })
	}},
	RowIndexer: {indexer, func(r Rule, _ Shape, g Grid) bool {
		return every(r.Cells, func(c Cell) bool { return g[g.At(c)-1][c.Column] == c.Row+1 })
	}},
	BoxIndexer: {all(marksOnly, boxed, inWholeBoxes), func(r Rule, s Shape, g Grid) bool {
		return every(r.Cells, func(c Cell) bool {
			box := s.boxOf(c)
			return g.At(box[g.At(c)-1]) == slices.Index(box, c)+1
		})
	}},
}

// onValues makes a check that sees the values in Cells, and Values[0] if any.
func onValues(holds func(values []int, clue int) bool) func(Rule, Shape, Grid) bool {
	return func(r Rule, _ Shape, g Grid) bool { return holds(g.along(r.Cells), total(r.Values)) }
}

func extreme(beats func(marked, other int) bool) func(Rule, Shape, Grid) bool {
	return func(r Rule, s Shape, g Grid) bool {
		marked := map[Cell]bool{}
		for _, cell := range r.Cells {
			marked[cell] = true
		}
		return every(r.Cells, func(cell Cell) bool {
			return every([]Cell{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}, func(step Cell) bool {
				other := cell.plus(step)
				return !s.Has(other) || marked[other] || beats(g.At(cell), g.At(other))
			})
		})
	}
}

func quadruple(r Rule, _ Shape, g Grid) bool {
	left := g.along(r.Cells)
	for _, value := range r.Values {
		found := slices.Index(left, value)
		if found < 0 {
			return false
		}
		left[found] = 0
	}
	return true
}

func listedOnce(r Rule, s Shape) error { return countable(Rule{Cells: r.Cells}, s) }

func fiveOrTen(r Rule, _ Shape) error {
	if r.Values[0] != 5 && r.Values[0] != 10 {
		return errors.New("an X adds up to 10, and a V to 5")
	}
	return nil
}

func undivided(_ Rule, s Shape) error {
	if s.Subgrids != nil {
		return errors.New("this rule needs a single grid")
	}
	return nil
}

func inWholeBoxes(r Rule, s Shape) error {
	for _, cell := range r.Cells {
		if len(s.boxOf(cell)) != s.Values {
			return fmt.Errorf("%v is not in a region of %d cells", cell, s.Values)
		}
	}
	return nil
}

func (g Grid) along(cells []Cell) []int {
	values := make([]int, len(cells))
	for i, cell := range cells {
		values[i] = g.At(cell)
	}
	return values
}

func total(values []int) int {
	sum := 0
	for _, value := range values {
		sum += value
	}
	return sum
}

// unique returns the values in order, each once.
func unique(values []int) []int { return slices.Compact(slices.Sorted(slices.Values(values))) }

func every[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}
