package gridtext

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// A workbook stores no empty cells. This file points out the grids whose size or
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

// edgeWarnings points out a grid that is one short of a more usual size.
func edgeWarnings(p *grid.Puzzle) []string {
	larger := grid.DefaultBox(p.Rows + 1)
	if larger == (grid.Box{}) || p.Box != (grid.Box{}) && larger.Rows != larger.Columns || p.Givens.Filled() == p.Rows*p.Columns {
		return nil
	}
	return []string{fmt.Sprintf("%v: this was read as %dx%[2]d, since a workbook stores no empty cells: if it is %dx%[3]d with an empty last row and column, pass --box %v",
		p.Source, p.Rows, p.Rows+1, larger)}
}

// doubtEdges warns of a grid that may be larger than it was read, or lie elsewhere.
// Only in the sheet's corner is one place likelier than the others.
func (r *reader) doubtEdges(entry *variant.File, sheet [][]string) error {
	p := entry.Puzzle
	if entry.BoxAssumed && r.side() == 0 {
		entry.Warnings = append(entry.Warnings, edgeWarnings(p)...)
	}
	corner, found := cornerOf(p, sheet)
	if !found || !mayShift(p, corner, sheet) {
		return nil
	}
	if corner != (grid.Cell{}) {
		return r.faultf(p.Source.Line, "this grid has an empty row or column at its edge, so the sheet does not show where it starts: %s", edgeCure)
	}
	entry.Warnings = append(entry.Warnings, fmt.Sprintf("%v: this grid was taken to start at A1, with an empty first row or column: if it starts elsewhere, %s", p.Source, edgeCure))
	return nil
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
func mayShift(p *grid.Puzzle, corner grid.Cell, sheet [][]string) bool {
	emptyRow := func(row int) bool { return !slices.ContainsFunc(p.Givens[row], isGiven) }
	emptyColumn := func(column int) bool {
		return !slices.ContainsFunc(p.Givens, func(row []int) bool { return isGiven(row[column]) })
	}
	spare := func(row int) bool { return row >= 0 && !slices.ContainsFunc(sheetRow(sheet, row), isFilled) }
	return emptyRow(0) && spare(corner.Row+p.Rows) || emptyRow(p.Rows-1) && spare(corner.Row-1) ||
		emptyColumn(0) || emptyColumn(p.Columns-1) && corner.Column > 0
}

func sheetRow(sheet [][]string, row int) []string {
	if row >= len(sheet) {
		return nil
	}
	return sheet[row]
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }
func isGiven(value int) bool    { return value != 0 }
