package render

import (
	"strconv"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
)

// Figure is a panel that shows one grid.
type Figure struct {
	// Title, if set, stands above the grid in a picture or a workbook.
	Title string
	// Puzzle gives the shape and the rules, and tells givens from solved cells.
	Puzzle *grid.Puzzle
	Values grid.Grid
	// Spelled has the text of each cell, for a terminal or a workbook.
	Spelled [][]string
	// Marked cells are ringed, or stand in brackets.
	Marked map[grid.Cell]bool
	// PencilMarks has the candidates of each cell in reading order, or is nil.
	PencilMarks [][]int
	Symbol      func(value int) string
	// Step, if set, is a hint to draw.
	Step *grid.Step
}

// Blank spells an empty cell. In a workbook it keeps an empty row from being lost.
const Blank = "."

func (f Figure) sheetRows() [][]source.Cell {
	rows := make([][]source.Cell, f.Puzzle.Rows)
	for row := range rows {
		rows[row] = make([]source.Cell, f.Puzzle.Columns)
	}
	for _, cell := range f.Puzzle.Cells() {
		rows[cell.Row][cell.Column] = f.sheetCell(cell)
	}
	if f.Title != "" {
		return append([][]source.Cell{{{Text: "# " + f.Title}}}, rows...)
	}
	return rows
}

func (f Figure) sheetCell(cell grid.Cell) source.Cell {
	border := func(down, right int) source.Border {
		if parted(f.Puzzle.Shape, cell, grid.Cell{Row: cell.Row + down, Column: cell.Column + right}) {
			return source.Heavy
		}
		return source.Thin
	}
	text, given := f.Spelled[cell.Row][cell.Column], f.Puzzle.Givens.At(cell) != 0
	style := source.Style{Bold: given, Centred: true, Left: border(0, -1), Top: border(-1, 0), Right: border(0, 1), Bottom: border(1, 0)}
	if text == Blank {
		style.Colour = thinColour
	} else if !given {
		style.Colour = solvedColour
	}
	if f.Marked[cell] {
		style.Fill = markColour
	}
	number, err := strconv.Atoi(text)
	return source.Cell{Text: text, Number: err == nil && strconv.Itoa(number) == text && number < 1e15, Style: style}
}

// parted reports whether a heavy line stands between two cells, either of which
// may be a gap or beyond the grid.
func parted(s grid.Shape, a, b grid.Cell) bool { return areaOf(s, a) != areaOf(s, b) }

// areaOf names the box or region of a cell. A heavy line parts different areas.
func areaOf(s grid.Shape, c grid.Cell) grid.Cell {
	var origin grid.Cell
	switch {
	case !s.Has(c):
		return outside
	case s.Regions != nil:
		return grid.Cell{Row: s.Regions.At(c)}
	}
	for _, corner := range s.Subgrids {
		if c.Row >= corner.Row && c.Row < corner.Row+s.Values && c.Column >= corner.Column && c.Column < corner.Column+s.Values {
			origin = corner
			break
		}
	}
	if s.Box == (grid.Box{}) {
		return origin
	}
	return grid.Cell{Row: c.Row - (c.Row-origin.Row)%s.Box.Rows, Column: c.Column - (c.Column-origin.Column)%s.Box.Columns}
}

// outside is the area of gaps, and of all that is beyond the grid.
var outside = grid.Cell{Row: -1, Column: -1}
