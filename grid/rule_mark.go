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

func cage(r Rule, s Shape, g Grid) bool {
	return distinct(r, s, g) && (len(r.Values) == 0 || s.sumOf(g, r.Cells) == r.Values[0])
}

func parity(remainder int) check {
	return onDigits(func(digits []int, _ int) bool {
		return every(digits, func(digit int) bool { return digit%2 == remainder })
	})
}

func extreme(beats Comparison) check {
	return func(r Rule, s Shape, g Grid) bool {
		marked := map[Cell]bool{}
		for _, cell := range r.Cells {
			marked[cell] = true
		}
		return every(r.Cells, func(cell Cell) bool {
			return every(s.Neighbours(cell), func(other Cell) bool { return marked[other] || beats.holds(g.At(cell), g.At(other)) })
		})
	}
}

func difference(digits []int, clue int) bool { return slices.Max(digits)-slices.Min(digits) == clue }

func ratio(digits []int, clue int) bool {
	return digits[0] == digits[1]*clue || digits[1] == digits[0]*clue
}

func clone(r Rule, _ Shape, g Grid) bool { return slices.Equal(g.along(r.Cells), g.along(r.Others)) }

// indexer makes the check that each cell's digit names the place, on the cell's
// line, of the digit that is its own place.
func indexer(lineOf func(Shape, Cell) []Cell) check {
	return func(r Rule, s Shape, g Grid) bool {
		return every(r.Cells, func(cell Cell) bool {
			line, place := lineOf(s, cell), s.Digit(g.At(cell))
			return 1 <= place && place <= len(line) && s.Digit(g.At(line[place-1])) == slices.Index(line, cell)+1
		})
	}
}

func (s Shape) rowOf(cell Cell) []Cell {
	cells := make([]Cell, s.Columns)
	for column := range cells {
		cells[column] = Cell{cell.Row, column}
	}
	return cells
}

func (s Shape) columnOf(cell Cell) []Cell {
	cells := make([]Cell, s.Rows)
	for row := range cells {
		cells[row] = Cell{row, cell.Column}
	}
	return cells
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

func inBoxes(r Rule, s Shape) error {
	for _, cell := range r.Cells {
		if s.boxNumber(cell) == 0 {
			return fmt.Errorf("%v is not in a region", cell)
		}
	}
	return nil
}
