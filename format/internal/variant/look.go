package variant

import (
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// This file says how each rule looks, in pictures and in links alike. Rules are
// drawn as setters draw them, in tints that leave the digits legible.

// Colours, as six hexadecimal digits.
const (
	RuleGrey  = "CFCFCF"
	DarkGrey  = "808080"
	HouseTint = "E4E4F4"
)

// LineStyle is the look of a rule that is a line.
type LineStyle struct {
	Colour string
	// Width is a share of a cell's side.
	Width float64
	// First and Last put a disc on that end. Hollow discs are white inside.
	First, Last, Hollow bool
}

// LineStyles has the kinds that are drawn as lines. The legend names their colours.
var LineStyles = map[grid.Kind]LineStyle{
	grid.Thermometer:     {Colour: RuleGrey, Width: 0.3, First: true},
	grid.SlowThermometer: {Colour: RuleGrey, Width: 0.3, First: true, Hollow: true},
	grid.Palindrome:      {Colour: RuleGrey, Width: 0.175},
	grid.Between:         {DarkGrey, 0.05, true, true, true},
	grid.DoubleArrow:     {"C77F3E", 0.05, true, true, true},
	grid.Lockout:         {"5C8EE6", 0.1, true, true, true},
	grid.Renban:          {Colour: "F3B0F3", Width: 0.225},
	grid.Whispers:        {Colour: "93EA93", Width: 0.225},
	grid.RegionSum:       {Colour: "9BDDF8", Width: 0.225},
	grid.Entropic:        {Colour: "FFBB88", Width: 0.225},
	grid.Modular:         {Colour: "5FBFB4", Width: 0.225},
	grid.Nabner:          {Colour: "F0E060", Width: 0.225},
	grid.Zipper:          {Colour: "B49CF0", Width: 0.225},
}

// Tints has the kinds that colour their cells.
var Tints = map[grid.Kind]string{
	grid.Distinct: HouseTint, grid.Clone: "E8E8E8", grid.Minimum: RuleGrey, grid.Maximum: RuleGrey,
	grid.ColumnIndexer: "F8D4D4", grid.RowIndexer: "D4E6F8", grid.BoxIndexer: "D4F0D4",
}

// markedKinds are drawn, though neither as lines nor as tints.
var markedKinds = []grid.Kind{
	grid.Arrow, grid.Odd, grid.Even, grid.Diagonals, grid.RisingDiagonal, grid.FallingDiagonal, grid.Windoku,
	grid.Cage, grid.Difference, grid.Ratio, grid.XV, grid.Quadruple, grid.CountingCircles,
}

// Drawn reports whether a rule has a mark.
func Drawn(shape grid.Shape, rule grid.Rule) bool {
	for cell := range rule.AllCells() {
		if !shape.Has(cell) {
			return false
		}
	}
	_, isLine := LineStyles[rule.Kind]
	_, _, outside := OutsideClue(shape, rule)
	return isLine || outside || Tints[rule.Kind] != "" || slices.Contains(markedKinds, rule.Kind)
}

// ClueTags stand beside a clue's number, as a plain one outside the grid is a sandwich.
var ClueTags = map[grid.Kind]string{grid.XSum: "xs", grid.Skyscraper: "sky"}

var outsideKinds = []grid.Kind{grid.Sum, grid.Sandwich, grid.XSum, grid.Skyscraper}

// OutsideClue finds the place beside the grid from which a clue sees just the
// rule's cells: along a diagonal for a sum, and else along a row or column.
func OutsideClue(shape grid.Shape, rule grid.Rule) (from, step grid.Cell, found bool) {
	if !slices.Contains(outsideKinds, rule.Kind) || rule.Weights != nil || rule.Compare != grid.Equal {
		return from, step, false
	}
	for i := range 9 {
		step = grid.Cell{Row: i/3 - 1, Column: i%3 - 1}
		from = grid.Cell{Row: rule.Cells[0].Row - step.Row, Column: rule.Cells[0].Column - step.Column}
		if (step.Row*step.Column != 0) == (rule.Kind == grid.Sum) && !shape.Has(from) && slices.Equal(ray(shape, from, step), rule.Cells) {
			return from, step, true
		}
	}
	return from, step, false
}

// showsCells reports whether a rule's mark leaves no doubt which cells it is about.
func showsCells(shape grid.Shape, rule grid.Rule) bool {
	_, isLine := LineStyles[rule.Kind]
	switch kind := rule.Kind; {
	case !Drawn(shape, rule), kind == grid.Distinct, kind == grid.Clone: // shading does not tell two sets apart
		return false
	case isLine:
		return isPath(rule.Cells)
	case kind == grid.Arrow:
		return isPath(append([]grid.Cell{ArrowStart(rule)}, rule.Cells...)) && isPath(rule.Others)
	case kind == grid.Cage, kind == grid.Difference, kind == grid.Ratio, kind == grid.XV:
		return isArea(rule.Cells)
	case kind == grid.Quadruple:
		_, size := bounds(rule.Cells)
		return len(rule.Cells) == 4 && size == grid.Box{Rows: 2, Columns: 2}
	}
	return true
}

// isPath reports cells that each touch the next, at least by a corner.
func isPath(cells []grid.Cell) bool {
	for i, cell := range cells[1:] {
		down, across := cell.Row-cells[i].Row, cell.Column-cells[i].Column
		if down*down > 1 || across*across > 1 {
			return false
		}
	}
	return len(cells) > 0
}

// isArea reports cells that are all joined by their edges.
func isArea(cells []grid.Cell) bool {
	left := map[grid.Cell]bool{}
	for _, cell := range cells[1:] {
		left[cell] = true
	}
	for reached := []grid.Cell{cells[0]}; len(reached) > 0; reached = reached[1:] {
		for _, step := range []grid.Cell{{Row: -1}, {Row: 1}, {Column: -1}, {Column: 1}} {
			if next := (grid.Cell{Row: reached[0].Row + step.Row, Column: reached[0].Column + step.Column}); left[next] {
				delete(left, next)
				reached = append(reached, next)
			}
		}
	}
	return len(left) == 0
}
