package gridtext

import (
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// A workbook stores no empty cells. This file refuses the grids whose size or
// place on the sheet is therefore in doubt.

const edgeCure = "write . or 0 in all its empty cells"

// holdsBareGrids reports a sheet in which nothing marks the empty cells, and so
// nothing shows where a grid ends.
func holdsBareGrids(sheet [][]string) bool {
	rows := make([]row, len(sheet))
	for i, cells := range sheet {
		rows[i].cells = cells
	}
	return !hasExplicitBlanks(rows) && !holdsTable(sheet)
}

// checkEdges refuses a grid that may be larger than it was read, or lie elsewhere.
func (r *reader) checkEdges(entry *variant.Entry, sheet [][]string) error {
	p := entry.Puzzle
	larger := grid.DefaultBox(p.Rows + 1)
	largerIsCommoner := larger != grid.Box{} && (p.Box == grid.Box{} || larger.Rows == larger.Columns)
	sizeIsOpen := entry.BoxAssumed && r.side() == 0 && p.Givens.Filled() < p.Rows*p.Columns
	if sizeIsOpen && largerIsCommoner && mayGrow(p, larger) {
		return r.faultf(p.Source.Line, "a workbook stores no empty cells, so this grid could be %dx%[1]d, or %dx%[2]d with an empty last row and column: pass %v or %v",
			p.Rows, p.Rows+1, option("box", p.Box.String()), option("box", larger.String()))
	}
	if corner, found := cornerOf(p, sheet); found && mayShift(p, corner, sheet) {
		return r.faultf(p.Source.Line, "this grid has an empty row or column at its edge, so the sheet does not show where it starts: %s", edgeCure)
	}
	return nil
}

// mayGrow reports whether the givens would suit a grid with these boxes too.
func mayGrow(p *grid.Puzzle, box grid.Box) bool {
	side := box.Rows * box.Columns
	return fitsAt(p, grid.Shape{Rows: side, Columns: side, Values: side, Box: box}, grid.Cell{})
}

// fitsAt reports whether the givens, moved by a step, stand in a shape without a clash.
func fitsAt(p *grid.Puzzle, shape grid.Shape, step grid.Cell) bool {
	moved := grid.Puzzle{Shape: shape, Givens: grid.NewGrid(shape.Rows, shape.Columns)}
	for _, cell := range p.Cells() {
		to := grid.Cell{Row: cell.Row + step.Row, Column: cell.Column + step.Column}
		switch value := p.Givens.At(cell); {
		case value == 0:
		case !moved.Has(to):
			return false
		default:
			moved.Givens[to.Row][to.Column] = value
		}
	}
	return moved.Clash() == nil || p.Clash() != nil
}

// cornerOf finds the cell of the sheet that was read as r1c1. It finds none for a
// grid with no givens, whose place does not matter, or with labels, which show it.
func cornerOf(p *grid.Puzzle, sheet [][]string) (corner grid.Cell, found bool) {
	for i, line := range p.RowLines {
		cells := sheetRow(sheet, line-1)
		if countFunc(cells, isFilled) != countFunc(p.Givens[i], isGiven) {
			return corner, false
		}
		if given := slices.IndexFunc(p.Givens[i], isGiven); given >= 0 {
			corner, found = grid.Cell{Row: p.RowLines[0] - 1, Column: slices.IndexFunc(cells, isFilled) - given}, true
		}
	}
	return corner, found
}

// mayShift reports whether the grid could start a cell away, and hold the same givens.
// A clash rules a place out.
func mayShift(p *grid.Puzzle, corner grid.Cell, sheet [][]string) bool {
	spare := func(row int) bool { return row >= 0 && !slices.ContainsFunc(sheetRow(sheet, row), isFilled) }
	fits := func(down, across int) bool { return fitsAt(p, p.Shape, grid.Cell{Row: down, Column: across}) }
	lower, higher := spare(corner.Row+p.Rows) && fits(-1, 0), spare(corner.Row-1) && fits(1, 0)
	right, left := fits(0, -1), corner.Column > 0 && fits(0, 1)
	return lower || higher || right || left
}

func sheetRow(sheet [][]string, row int) []string {
	if row >= len(sheet) {
		return nil
	}
	return sheet[row]
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }
func isGiven(value int) bool    { return value != 0 }
