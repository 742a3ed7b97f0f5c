package format

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/gridsat/gridsat/format/internal/gridtext"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// rowStyle is what tells rows with spaces from CSV.
type rowStyle struct {
	separator byte
	// field prepares a cell for a column of this width, and comment a line of words.
	field   func(text string, width int) string
	comment func(text string) string
}

var (
	spacedRows = rowStyle{' ', rightAligned, func(text string) string { return text }}
	csvRows    = rowStyle{',', func(text string, _ int) string { return csvField(text) }, csvField}
)

func rightAligned(text string, width int) string {
	return strings.Repeat(" ", max(width-uniseg.StringWidth(text), 0)) + text
}

// csvField quotes text where it must, and keeps a spreadsheet from running it.
func csvField(text string) string {
	if text = spelling.EscapeFormula(text); strings.ContainsAny(text, ",;\t\"\r\n") {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

func (style rowStyle) appendAnswer(text []byte, s *stream) ([]byte, error) {
	a := &s.answer
	grids, blank := a.grids(), "."
	if a.Symbols == nil {
		blank = "0"
	}
	if s.written > 0 && len(grids) > 0 {
		text = append(text, '\n')
	}
	if a.showsPuzzle() {
		start := len(text)
		text = style.appendRows(text, a.spelled(grids[0], blank))
		needed, err := a.settingsFor(text[start:], a.Symbols, s.To)
		if err != nil {
			return nil, err
		}
		return s.settle(text, start, needed), nil
	}
	text = style.appendComments(text, s.appendHeading(nil, "# "))
	for i, g := range grids {
		if i > 0 {
			text = append(text, '\n')
		}
		text = style.appendRows(text, a.spelled(g, blank))
		text = style.appendComments(text, a.extrasComments(g, false))
	}
	return style.appendComments(text, s.appendStats(nil, "# ")), nil
}

func (style rowStyle) appendComments(text, comments []byte) []byte {
	for line := range strings.Lines(string(comments)) {
		text = append(append(text, style.comment(strings.TrimSuffix(line, "\n"))...), '\n')
	}
	return text
}

func (style rowStyle) appendRows(text []byte, cells [][]string) []byte {
	width := 1
	for _, row := range cells {
		for _, cell := range row {
			width = max(width, uniseg.StringWidth(cell))
		}
	}
	for _, row := range cells {
		for _, cell := range row {
			text = append(append(text, style.field(cell, width)...), style.separator)
		}
		text[len(text)-1] = '\n'
	}
	return text
}

// spelled gives the text of each cell. A puzzle with pencil marks shows them.
func (a *Answer) spelled(g grid.Grid, blank string) [][]string {
	if a.Result.Candidates != nil {
		return a.spelledCandidates()
	}
	if step := a.step(); step != nil {
		return a.spelledStep(step)
	}
	var marks [][]int
	if a.showsPuzzle() && len(a.Puzzle.Statements) > 0 {
		marks = gridtext.MarksOf(a.Puzzle)
	}
	g = a.main(g)
	cells := make([][]string, len(g))
	for row, values := range g {
		cells[row] = make([]string, len(values))
		for column, value := range values {
			switch {
			case marks != nil:
				for _, candidate := range marks[row*len(values)+column] {
					cells[row][column] += a.symbol(candidate)
				}
			case value == 0:
				cells[row][column] = blank
			default:
				cells[row][column] = a.symbol(value)
			}
		}
	}
	return cells
}
