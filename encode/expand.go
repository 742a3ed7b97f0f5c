package encode

import (
	"iter"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// expand restates rules as houses, candidates and sums wherever that is possible,
// as presolve and every engine understand those.
func expand(shape grid.Shape, rules ...grid.Rule) iter.Seq[grid.Rule] {
	return func(yield func(grid.Rule) bool) { expandInto(yield, shape, rules) }
}

func expandInto(yield func(grid.Rule) bool, shape grid.Shape, rules []grid.Rule) (more bool) {
	for _, rule := range rules {
		if rule.Kind == grid.All || rule.Kind == grid.Any && len(rule.Rules) == 1 {
			if !expandInto(yield, shape, rule.Rules) {
				return false
			}
			continue
		}
		parts := []grid.Rule{rule}
		if expansion, known := expansions[rule.Kind]; known {
			parts = expansion(shape, rule)
		}
		for _, part := range parts {
			if !yield(part) {
				return false
			}
		}
	}
	return true
}

type expansion func(grid.Shape, grid.Rule) []grid.Rule

var expansions = map[grid.Kind]expansion{
	grid.Diagonals:       inEachSquare(diagonals),
	grid.RisingDiagonal:  inEachSquare(risingDiagonal),
	grid.FallingDiagonal: inEachSquare(fallingDiagonal),
	grid.Windoku:         inEachSquare(windows),
	grid.Disjoint:        disjointGroups,
	grid.AntiKnight:      differing(at(1, 2), at(2, 1), at(-1, 2), at(-2, 1)),
	grid.AntiKing:        differing(at(1, 1), at(-1, 1)),
	grid.Odd:             parity(1),
	grid.Even:            parity(0),
	grid.Quadruple:       quadruple,
	grid.Renban:          alsoDistinct,
	grid.Nabner:          nabner,

	grid.Sum:         comparedSum,
	grid.Cage:        cage,
	grid.Arrow:       arrow,
	grid.DoubleArrow: doubleArrow,
	grid.Zipper:      zipper,
	grid.RegionSum:   regionSum,
	grid.EqualSums:   equalGroups,
}

func at(row, column int) grid.Cell { return grid.Cell{Row: row, Column: column} }

func moved(cell, step grid.Cell) grid.Cell { return at(cell.Row+step.Row, cell.Column+step.Column) }

func distinct(cells ...grid.Cell) grid.Rule { return grid.Rule{Kind: grid.Distinct, Cells: cells} }

func corners(shape grid.Shape) []grid.Cell {
	if shape.Subgrids == nil {
		return []grid.Cell{{}}
	}
	return shape.Subgrids
}

// inEachSquare repeats houses, given for a grid at the origin, in each subgrid.
func inEachSquare(houses func(grid.Shape) [][]grid.Cell) expansion {
	return func(shape grid.Shape, _ grid.Rule) (rules []grid.Rule) {
		for _, corner := range corners(shape) {
			for _, cells := range houses(shape) {
				for i := range cells {
					cells[i] = moved(cells[i], corner)
				}
				rules = append(rules, distinct(cells...))
			}
		}
		return rules
	}
}

func cellsBy(count int, cell func(i int) grid.Cell) []grid.Cell {
	cells := make([]grid.Cell, count)
	for i := range cells {
		cells[i] = cell(i)
	}
	return cells
}

// span is the size of the grid, or of each of those that overlap.
func span(s grid.Shape) (rows, columns int) {
	if s.Subgrids != nil {
		return s.Values, s.Values
	}
	return s.Rows, s.Columns
}

func diagonals(s grid.Shape) [][]grid.Cell { return append(risingDiagonal(s), fallingDiagonal(s)...) }

func risingDiagonal(s grid.Shape) [][]grid.Cell {
	side, _ := span(s)
	return [][]grid.Cell{cellsBy(side, func(i int) grid.Cell { return at(side-1-i, i) })}
}

func fallingDiagonal(s grid.Shape) [][]grid.Cell {
	side, _ := span(s)
	return [][]grid.Cell{cellsBy(side, func(i int) grid.Cell { return at(i, i) })}
}

func windows(s grid.Shape) (houses [][]grid.Cell) {
	rows, columns := span(s)
	height, width := s.Box.Rows, s.Box.Columns
	for top := 1; top+height < rows; top += height + 1 {
		for left := 1; left+width < columns; left += width + 1 {
			houses = append(houses, cellsBy(height*width, func(i int) grid.Cell { return at(top+i/width, left+i%width) }))
		}
	}
	return houses
}

func disjointGroups(shape grid.Shape, _ grid.Rule) (rules []grid.Rule) {
	boxes := shape.Boxes()
	rows, columns := span(shape)
	for _, corner := range corners(shape) {
		groups := make([][]grid.Cell, shape.Values)
		for _, box := range boxes {
			for place, cell := range box.Cells {
				if uint(cell.Row-corner.Row) < uint(rows) && uint(cell.Column-corner.Column) < uint(columns) {
					groups[place] = append(groups[place], cell)
				}
			}
		}
		for _, cells := range groups {
			if cells != nil {
				rules = append(rules, distinct(cells...))
			}
		}
	}
	return rules
}

// pairs yields every two cells that are one of the steps apart.
func pairs(shape grid.Shape, steps ...grid.Cell) iter.Seq2[grid.Cell, grid.Cell] {
	return func(yield func(a, b grid.Cell) bool) {
		for index := range shape.Rows * shape.Columns {
			cell := at(index/shape.Columns, index%shape.Columns)
			for _, step := range steps {
				if other := moved(cell, step); shape.Has(cell) && shape.Has(other) && !yield(cell, other) {
					return
				}
			}
		}
	}
}

// maxPairHouses bounds cells times values for a rule that makes a house of each
// pair of cells: a 64x64 grid. On a larger one the pairs go to the encoder,
// which keeps a limit on size.
const maxPairHouses = 1 << 18

func differing(steps ...grid.Cell) expansion {
	return func(shape grid.Shape, _ grid.Rule) (rules []grid.Rule) {
		large := grid.Rule{Kind: unequalPairs}
		for a, b := range pairs(shape, steps...) {
			switch {
			case shape.Subgrids == nil && sameBox(shape, a, b):
			case shape.Rows*shape.Columns*shape.Values > maxPairHouses:
				large.Cells, large.Others = append(large.Cells, a), append(large.Others, b)
			default:
				rules = append(rules, distinct(a, b))
			}
		}
		if large.Cells != nil {
			rules = append(rules, large)
		}
		return rules
	}
}

// unequalPairs says that Cells[i] differs from Others[i].
const unequalPairs grid.Kind = "unequal pairs"

// sameBox takes the boxes of overlapping grids to line up.
func sameBox(shape grid.Shape, a, b grid.Cell) bool {
	if shape.Regions != nil {
		return shape.Regions.At(a) != 0 && shape.Regions.At(a) == shape.Regions.At(b)
	}
	box := shape.Box
	return box != grid.Box{} && a.Row/box.Rows == b.Row/box.Rows && a.Column/box.Columns == b.Column/box.Columns
}

func parity(remainder int) expansion {
	return func(shape grid.Shape, rule grid.Rule) []grid.Rule {
		allow := grid.Rule{Kind: grid.Allow, Cells: rule.Cells}
		for value := 1; value <= shape.Values; value++ {
			if shape.Digit(value)%2 == remainder {
				allow.Values = append(allow.Values, value)
			}
		}
		return []grid.Rule{allow}
	}
}

func quadruple(_ grid.Shape, rule grid.Rule) (rules []grid.Rule) {
	spare := len(rule.Cells) - len(rule.Values)
	for _, value := range slices.Sorted(slices.Values(rule.Values)) {
		if len(rules) == 0 || rules[len(rules)-1].Values[0] != value {
			rules = append(rules, grid.Rule{Kind: grid.Count, Cells: rule.Cells, Values: []int{value}, Max: len(rule.Cells)})
		}
		rules[len(rules)-1].Min++
	}
	if spare == 0 {
		rules = append(rules, grid.Rule{Kind: grid.Allow, Cells: rule.Cells, Values: rule.Values})
	}
	return rules
}

func alsoDistinct(_ grid.Shape, rule grid.Rule) []grid.Rule {
	return []grid.Rule{distinct(rule.Cells...), rule}
}

// nabner allows one cell for each two values in a row.
func nabner(shape grid.Shape, rule grid.Rule) []grid.Rule {
	if 2*len(rule.Cells)-1 > shape.Values {
		// No value is left. A search would have to try every way to run out of them.
		return []grid.Rule{{Kind: grid.Allow, Cells: rule.Cells}}
	}
	rules := []grid.Rule{distinct(rule.Cells...)}
	for value := 1; value < shape.Values; value++ {
		rules = append(rules, grid.Rule{Kind: grid.Count, Cells: rule.Cells, Values: []int{value, value + 1}, Max: 1})
	}
	return rules
}
