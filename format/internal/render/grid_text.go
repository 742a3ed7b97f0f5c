package render

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/gridsat/gridsat/grid"
)

// textGrid is a figure in characters, with lines around its boxes or regions.
type textGrid struct {
	Figure
	Shape grid.Shape
	// Styled makes givens bold and marked cells inverse.
	Styled bool
}

// Cell gives the text of a cell, and whether it is a given.
func (d *textGrid) Cell(c grid.Cell) (text string, given bool) {
	if !d.Shape.Has(c) {
		return "", false
	}
	return d.Spelled[c.Row][c.Column], d.Puzzle.Givens.At(c) != 0
}

// AppendText adds the lines of the grid.
func (f Figure) AppendText(text []byte, styled bool) []byte {
	d := &textGrid{f, f.Puzzle.Shape, styled}
	if d.walled() {
		return d.appendWalled(text)
	}
	box := d.Shape.Box
	if box == (grid.Box{}) {
		box = grid.Box{Rows: d.Shape.Rows, Columns: d.Shape.Columns}
	}
	width := d.cellWidth()
	dashes := box.Columns*(width+1) + 1
	if len(d.Marked) > 0 {
		dashes = box.Columns * (width + 2)
	}
	border := strings.Repeat("+"+strings.Repeat("-", dashes), d.Shape.Columns/box.Columns) + "+\n"
	for row := range d.Shape.Rows {
		if row%box.Rows == 0 {
			text = append(text, border...)
		}
		text = append(text, '|')
		for column := range d.Shape.Columns {
			text = d.appendCell(text, grid.Cell{Row: row, Column: column}, width)
			if (column+1)%box.Columns != 0 {
				continue
			}
			if len(d.Marked) == 0 {
				text = append(text, ' ')
			}
			text = append(text, '|')
		}
		text = append(text, '\n')
	}
	return append(text, border...)
}

func (d *textGrid) cellWidth() int {
	width := 1
	for row := range d.Shape.Rows {
		for column := range d.Shape.Columns {
			if text, _ := d.Cell(grid.Cell{Row: row, Column: column}); len(text) > width {
				width = max(width, uniseg.StringWidth(text))
			}
		}
	}
	return width
}

func (d *textGrid) appendCell(text []byte, cell grid.Cell, width int) []byte {
	symbol, given := d.Cell(cell)
	before, after, style := " ", "", ""
	switch {
	case d.Marked[cell]:
		before, after, style = "[", "]", inverse
	case len(d.Marked) > 0:
		after = " "
	}
	if given {
		style += bold
	}
	if width > 1 || len(symbol) != 1 { // most cells are one digit, and need no measuring
		text = append(text, strings.Repeat(" ", width-uniseg.StringWidth(symbol))...)
	}
	text = append(text, before...)
	if d.Styled && style != "" {
		symbol = style + symbol + plain
	}
	return append(append(text, symbol...), after...)
}

// walled reports whether a drawing needs walls that are not those of whole boxes.
func (d *textGrid) walled() bool { return d.Shape.Regions != nil || d.Shape.Subgrids != nil }

// wall reports whether a line parts a cell from the one a step before it.
func (d *textGrid) wall(row, column int, step grid.Cell) bool {
	return parted(d.Shape, grid.Cell{Row: row, Column: column}, grid.Cell{Row: row - step.Row, Column: column - step.Column})
}

var (
	downwards  = grid.Cell{Row: 1}
	rightwards = grid.Cell{Column: 1}
)

// appendWalled draws regions and gaps. It makes room for a wall only between
// the rows and columns that have one somewhere.
func (d *textGrid) appendWalled(text []byte) []byte {
	above, before := make([]bool, d.Shape.Rows+1), make([]bool, d.Shape.Columns+1)
	for row := range above {
		for column := range before {
			above[row] = above[row] || d.wall(row, column, downwards)
			before[column] = before[column] || d.wall(row, column, rightwards)
		}
	}
	width := d.cellWidth()
	for row := range above {
		if above[row] {
			text = appendTrimmed(text, d.wallLine(row, before, width))
		}
		if row < d.Shape.Rows {
			text = appendTrimmed(text, d.cellLine(row, before, width))
		}
	}
	return text
}

func appendTrimmed(text, line []byte) []byte {
	return append(append(text, strings.TrimRight(string(line), " ")...), '\n')
}

// stroke is the character if it is drawn, and else a space.
func stroke(drawn bool, character byte) byte {
	if drawn {
		return character
	}
	return ' '
}

func (d *textGrid) wallLine(row int, before []bool, width int) (line []byte) {
	if len(d.Marked) > 0 {
		width++
	}
	for column := range before {
		left, right := d.wall(row, column-1, downwards), d.wall(row, column, downwards)
		if before[column] {
			if column > 0 && len(d.Marked) == 0 {
				line = append(line, stroke(left, '-'))
			}
			if upright := d.wall(row-1, column, rightwards) || d.wall(row, column, rightwards); upright {
				line = append(line, '+')
			} else {
				line = append(line, stroke(left, '-'))
			}
		}
		for range width + 1 {
			line = append(line, stroke(right, '-'))
		}
	}
	return line
}

func (d *textGrid) cellLine(row int, before []bool, width int) (line []byte) {
	for column := range before {
		if before[column] {
			if column > 0 && len(d.Marked) == 0 {
				line = append(line, ' ')
			}
			line = append(line, stroke(d.wall(row, column, rightwards), '|'))
		}
		if column < d.Shape.Columns {
			line = d.appendCell(line, grid.Cell{Row: row, Column: column}, width)
		}
	}
	return line
}
