package iss

import (
	"cmp"
	"errors"
	"slices"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// The types that cover the whole grid.

func regionSameValues(a *arguments) []grid.Rule {
	regions := slices.Concat(a.lines(), a.boxes(), a.pieces)
	size := len(slices.MaxFunc(regions, func(x, y []grid.Cell) int { return len(x) - len(y) }))
	regions = slices.DeleteFunc(regions, func(cells []grid.Cell) bool { return len(cells) < size })
	if size == a.Values || len(regions) < 2 {
		return nil
	}
	return together(grid.Rule{Kind: grid.SameValues, Groups: regions})
}

func diagonal(a *arguments) []grid.Rule {
	direction := a.number()
	a.require(abs(direction) == 1, "its direction must be 1 or -1")
	if direction > 0 {
		return one(grid.Rule{Kind: grid.RisingDiagonal})
	}
	return one(grid.Rule{Kind: grid.FallingDiagonal})
}

func windoku(a *arguments) []grid.Rule {
	switch size := a.windowSize(); size {
	case grid.Box{}:
		return nil
	case a.Box:
		return one(grid.Rule{Kind: grid.Windoku})
	default:
		return eachDistinct(a.windows(size))
	}
}

func (b *board) windowSize() grid.Box {
	return grid.BoxFor(b.Rows, b.Columns, cmp.Or(b.regionSize, b.Values))
}

// windows lists the rectangles that lie one cell from the border and from each other.
func (b *board) windows(size grid.Box) [][]grid.Cell {
	var windows [][]grid.Cell
	for row := 1; row+size.Rows < b.Rows; row += size.Rows + 1 {
		for column := 1; column+size.Columns < b.Columns; column += size.Columns + 1 {
			windows = append(windows, b.block(grid.Cell{Row: row, Column: column}, size))
		}
	}
	return windows
}

// disjointSets goes by the default boxes, even if the puzzle has none.
func disjointSets(a *arguments) []grid.Rule {
	if a.Box != (grid.Box{}) {
		return one(grid.Rule{Kind: grid.Disjoint})
	}
	return eachDistinct(variant.SameRanks(a.tiles(a.defaultBox())))
}

// The groups of a doppelganger. Each cell holds the digit that a house lacks.
const (
	lackedByRows    = "DGC"
	lackedByColumns = "DGR"
	lackedByBoxes   = "DGB"
	// zeroCell makes each of the others a whole house.
	zeroCell = "DGZ"
)

func (b *board) addDoppelgangerCells(constraint) error {
	if b.Rows != b.Columns || b.Lowest() != 0 || b.highest() != b.Rows || b.size() != b.Rows {
		return errors.New("it needs a square grid with digits from 0 to its side, such as 9x9~0-9")
	}
	layers := []grid.Layer{{Name: zeroCell, Size: 1}, {Name: lackedByRows, Size: b.Rows}, {Name: lackedByColumns, Size: b.Rows}}
	if box := b.defaultBox(); box != (grid.Box{}) {
		layers = append(layers, grid.Layer{Name: lackedByBoxes, Size: b.Rows, Columns: box.Columns})
	}
	for _, layer := range layers {
		if err := b.addLayer(layer); err != nil {
			return err
		}
	}
	return nil
}

func doppelganger(a *arguments) []grid.Rule {
	zero, zeros := a.groups[zeroCell].cells, []int{a.Value(0)}
	rules := one(allow(zeros, zero...))
	lacked := map[grid.Cell][]grid.Cell{}
	addHouses := func(houses [][]grid.Cell, lacks []grid.Cell) {
		rules = append(rules, distinct(slices.Concat(lacks, zero)...))
		for i, house := range houses {
			rules = append(rules, distinct(slices.Concat(house, lacks[i:i+1])...))
			for _, cell := range house {
				lacked[cell] = append(lacked[cell], lacks[i])
			}
		}
	}
	addHouses(a.lines()[:a.Rows], a.groups[lackedByRows].cells)
	addHouses(a.lines()[a.Rows:], a.groups[lackedByColumns].cells)
	if lacks := a.groups[lackedByBoxes]; a.Box != (grid.Box{}) {
		addHouses(a.boxes(), lacks.cells)
	} else if lacks != nil {
		rules = append(rules, allow(zeros, lacks.cells...))
	}
	for _, cell := range a.Cells() {
		rules = append(rules, anyOf(forbid(zeros, cell), distinct(lacked[cell]...)))
	}
	return together(rules...)
}

func antiConsecutive(*arguments) []grid.Rule {
	return one(grid.Rule{Kind: grid.NonConsecutive, Cells: []grid.Cell{}})
}

func strictKropki(a *arguments) []grid.Rule {
	cells, others := a.markedEdges(grid.Difference, grid.Ratio)
	return []grid.Rule{
		{Kind: grid.NonConsecutive, Cells: cells, Others: others},
		{Kind: grid.AntiRatio, Cells: cells, Others: others, Values: []int{2}},
	}
}

func strictXV(a *arguments) []grid.Rule {
	cells, others := a.markedEdges(grid.XV)
	return one(grid.Rule{Kind: grid.AntiXV, Cells: cells, Others: others})
}

// markedEdges returns the two sides of each edge of the grid that has one of these marks.
func (a *arguments) markedEdges(marks ...grid.Kind) (cells, others []grid.Cell) {
	cells = []grid.Cell{}
	for _, statement := range a.puzzle.Statements {
		found, certain := findMarks(statement.Rules, marks)
		a.require(certain, "it cannot tell which edges are marked, as a mark stands inside an Or")
		for _, mark := range found {
			if a.Has(mark.Cells[0]) {
				cells = append(cells, mark.Cells[0])
				others = append(others, mark.Cells[1])
			}
		}
	}
	return cells, others
}

// findMarks returns the rules of these kinds at any depth, and whether all of them must hold.
func findMarks(rules []grid.Rule, kinds []grid.Kind) (marks []grid.Rule, certain bool) {
	certain = true
	for _, rule := range rules {
		if slices.Contains(kinds, rule.Kind) {
			marks = append(marks, rule)
		}
		inner, innerCertain := findMarks(rule.Rules, kinds)
		marks = append(marks, inner...)
		certain = certain && innerCertain && (rule.Kind != grid.Any || inner == nil)
	}
	return marks, certain
}

func antiTaxicab(a *arguments) []grid.Rule {
	if !a.require(a.Lowest() == 1, "it needs digits from 1") {
		return nil
	}
	var rules []grid.Rule
	cells := a.Cells()
	for i, cell := range cells {
		for _, other := range cells[:i] {
			if distance := abs(cell.Row-other.Row) + abs(cell.Column-other.Column); distance <= a.Values {
				rules = append(rules, count([]grid.Cell{other, cell}, []int{distance}, 0, 1))
			}
		}
	}
	return together(rules...)
}

var twoByTwo = grid.Box{Rows: 2, Columns: 2}

// everyTwoByTwo wants a digit of each of three classes in every 2x2 square.
func everyTwoByTwo(classOf func(digit int) int) translation {
	const classes = 3
	return func(a *arguments) []grid.Rule {
		a.require(a.Values == 9, "it needs nine digits")
		var rules []grid.Rule
		for class := range classes {
			values := a.valuesWhere(func(digit int) bool { return classOf(digit) == class })
			for _, corner := range a.Cells() {
				// The other two classes take a cell each, which leaves two at most.
				if cells := a.block(corner, twoByTwo); cells != nil {
					rules = append(rules, count(cells, values, 1, 2))
				}
			}
		}
		return together(rules...)
	}
}

func dutchFlatmates(a *arguments) []grid.Rule {
	var rules []grid.Rule
	for _, cell := range a.Cells() {
		choices := one(forbid([]int{5}, cell))
		if above, ok := a.move(cell, step{down: -1}); ok {
			choices = append(choices, a.holds(above, 1))
		}
		if below, ok := a.move(cell, step{down: 1}); ok {
			choices = append(choices, a.holds(below, 9))
		}
		rules = append(rules, anyOf(choices...))
	}
	return together(rules...)
}

func connectedValues(a *arguments) []grid.Rule {
	group := a.groups[a.text()]
	values := variant.WithoutRepeats(a.values())
	size := a.numberOr(0)
	if !a.require(group != nil, "it names no group of this puzzle") {
		return nil
	}
	rules := one(grid.Rule{Kind: grid.Connected, Cells: group.cells, Values: values})
	if size != 0 {
		rules = append(rules, count(group.cells, values, size, size))
	}
	return together(rules...)
}
