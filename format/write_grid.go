package format

import (
	"fmt"
	"strings"
	"time"

	"github.com/rivo/uniseg"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/textfile"
)

// Terminal styles.
const (
	bold    = "\x1b[1m"
	inverse = "\x1b[7m"
	plain   = "\x1b[0m"
)

func appendGridAnswer(text []byte, s *stream) ([]byte, error) {
	a := &s.answer
	if a.showsPuzzle() && a.isVariant() {
		return s.appendDrawnPuzzle(text)
	}
	grids := a.grids()
	if s.written > 0 && len(grids) > 0 {
		text = append(text, '\n')
	}
	if a.showsPuzzle() {
		body := a.drawing(grids[0], false).append(nil)
		needed, err := a.settingsFor(body, a.Symbols, "grid")
		if err != nil {
			return nil, err
		}
		text = s.settle(text, len(text), needed)
	}
	text = s.appendHeading(text, "")
	for i, g := range grids {
		if i > 0 {
			text = append(text, '\n')
		}
		text = a.drawing(g, s.Styled).append(text)
	}
	return s.appendStats(text, ""), nil
}

// appendHeading adds the label and the verdict, unless a lone grid says it all.
func (s *stream) appendHeading(text []byte, prefix string) []byte {
	a := &s.answer
	if a.asPuzzle {
		prefix = "# " // as a reader must pass over it
	}
	indent := prefix
	switch {
	case a.made() && !s.Many:
	case a.showsPuzzle() && !a.made(), !s.Many && a.Result.Status == grid.Solved:
		return text
	case s.Many:
		prefix += a.label() + ": "
	}
	return a.appendFindings(fmt.Appendf(text, "%s\n", textfile.Printable(prefix+a.verdict())), indent)
}

func (s *stream) appendStats(text []byte, prefix string) []byte {
	result := &s.answer.Result
	if !s.Stats || result.Status == "" {
		return text
	}
	stats := result.Stats
	text = fmt.Appendf(text, "%sengine %s: %d open candidates, %d variables, %d groups, %d clauses, %d conflicts, %d moves\n",
		prefix, result.Engine, stats.Candidates, stats.Variables, stats.Groups, stats.Clauses, stats.Conflicts, stats.Moves)
	return fmt.Appendf(text, "%stime: presolve %v, encode %v, search %v\n", prefix,
		stats.Presolve.Round(time.Microsecond), stats.Encode.Round(time.Microsecond), stats.Search.Round(time.Microsecond))
}

// drawing is a boxed grid of text.
type drawing struct {
	shape  grid.Shape
	styled bool
	// cell gives the text of a cell, and whether it is a given.
	cell func(grid.Cell) (text string, given bool)
	// marked cells stand in brackets.
	marked map[grid.Cell]bool
}

func (a *Answer) drawing(g grid.Grid, styled bool) drawing {
	cells := a.spelled(g, ".")
	return drawing{shape: a.Puzzle.Shape, styled: styled, marked: a.marked(), cell: func(c grid.Cell) (string, bool) {
		if !a.Puzzle.Has(c) {
			return "", false
		}
		return cells[c.Row][c.Column], a.Puzzle.Givens.At(c) != 0
	}}
}

func (d drawing) append(text []byte) []byte {
	if d.walled() {
		return d.appendWalled(text)
	}
	box := d.shape.Box
	if box == (grid.Box{}) {
		box = grid.Box{Rows: d.shape.Rows, Columns: d.shape.Columns}
	}
	width := d.cellWidth()
	dashes := box.Columns*(width+1) + 1
	if len(d.marked) > 0 {
		dashes = box.Columns * (width + 2)
	}
	border := strings.Repeat("+"+strings.Repeat("-", dashes), d.shape.Columns/box.Columns) + "+\n"
	for row := range d.shape.Rows {
		if row%box.Rows == 0 {
			text = append(text, border...)
		}
		text = append(text, '|')
		for column := range d.shape.Columns {
			text = d.appendCell(text, grid.Cell{Row: row, Column: column}, width)
			if (column+1)%box.Columns != 0 {
				continue
			}
			if len(d.marked) == 0 {
				text = append(text, ' ')
			}
			text = append(text, '|')
		}
		text = append(text, '\n')
	}
	return append(text, border...)
}

func (d drawing) cellWidth() int {
	width := 1
	for row := range d.shape.Rows {
		for column := range d.shape.Columns {
			if text, _ := d.cell(grid.Cell{Row: row, Column: column}); len(text) > width {
				width = max(width, uniseg.StringWidth(text))
			}
		}
	}
	return width
}

func (d drawing) appendCell(text []byte, cell grid.Cell, width int) []byte {
	symbol, given := d.cell(cell)
	before, after, style := " ", "", ""
	switch {
	case d.marked[cell]:
		before, after, style = "[", "]", inverse
	case len(d.marked) > 0:
		after = " "
	}
	if given {
		style += bold
	}
	text = append(append(text, strings.Repeat(" ", width-uniseg.StringWidth(symbol))...), before...)
	if d.styled && style != "" {
		symbol = style + symbol + plain
	}
	return append(append(text, symbol...), after...)
}
