package render

import (
	"fmt"
	"math"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/gridsat/gridsat/grid"
)

// A picture's lengths are in the units of its viewBox.
const (
	cellSize  = 40
	thinLine  = 1
	heavyLine = 3
	// titleHeight is the room for a figure's title.
	titleHeight = 24
	// A symbol is as large as largestFont, if that fits in textWidth.
	largestFont = 25
	textWidth   = 33
	// glyphWidth is the width of a bold digit, as a share of the font size.
	glyphWidth = 0.66
)

// The colours stay apart in grey: givens are also bold, and marked cells also ringed.
const (
	solvedColour = "1D4FB8"
	markColour   = "FFE08A"
	ringColour   = "B35900"
	thinColour   = "A0A0A0"
	notesColour  = "555555"
)

// picture is a figure being drawn.
type picture struct {
	strings.Builder
	Figure
}

// layers has a row for each thing that is drawn, from the bottom up.
var layers = []func(*picture){
	(*picture).drawTints,
	(*picture).drawStepCells,
	(*picture).drawMarked,
	(*picture).drawRuleLines,
	(*picture).drawLines,
	(*picture).drawRuleMarks,
	(*picture).drawPencilMarks,
	(*picture).drawStruck,
	(*picture).drawValues,
}

func (f Figure) size() (width, height int) {
	width, height = f.Puzzle.Columns*cellSize, f.Puzzle.Rows*cellSize
	if f.Title != "" {
		return max(width, int(float64(len(f.Title)*captionFont)*glyphWidth)), height + titleHeight
	}
	return width, height
}

func (f Figure) drawing() string {
	p := &picture{Figure: f}
	for _, draw := range layers {
		draw(p)
	}
	if f.Title != "" {
		return fmt.Sprintf(`<text y="%d" font-size="%[1]d">%s</text><g transform="translate(0 %d)">`+"\n%s</g>\n", captionFont, Escaped(f.Title), titleHeight, p.framed())
	}
	return p.framed()
}

// appendSVG adds the figure as an svg element of its own.
func (f Figure) appendSVG(text []byte) []byte {
	width, height := f.size()
	return appendSVG(text, width, height, f.drawing())
}

func (f Figure) appendHTML(text []byte) []byte {
	text = fmt.Appendf(text, `<div style="--columns: %d">`+"\n", f.Puzzle.Columns)
	return append(f.appendSVG(text), "</div>\n"...)
}

func (p *picture) printf(layout string, arguments ...any) { fmt.Fprintf(p, layout, arguments...) }

func (p *picture) drawMarked() {
	for _, cell := range p.Puzzle.Cells() {
		if p.Marked[cell] {
			const inset = 3
			p.printf(`<rect class="marked" x="%d" y="%d" width="%d" height="%[3]d" rx="5" fill="#%s" stroke="#%s"/>`+"\n",
				cell.Column*cellSize+inset, cell.Row*cellSize+inset, cellSize-2*inset, markColour, ringColour)
		}
	}
}

func (p *picture) drawLines() {
	thin := p.edges(func(a, b grid.Cell) bool { return a != outside || b != outside })
	heavy := p.edges(func(a, b grid.Cell) bool { return a != b })
	p.printf(`<path d="%s" fill="none" stroke="#%s" stroke-width="%d"/>`+"\n", thin, thinColour, thinLine)
	p.printf(`<path d="%s" fill="none" stroke="#000" stroke-width="%d" stroke-linecap="square"/>`+"\n", heavy, heavyLine)
}

// edges returns the path of the cell edges whose two areas are drawn apart,
// with each straight run as one stroke.
func (p *picture) edges(drawn func(a, b grid.Cell) bool) string {
	shape := p.Puzzle.Shape
	var path strings.Builder
	trace := func(lines, length int, direction string, cell func(line, step int) grid.Cell) {
		for line := 0; line <= lines; line++ {
			for step, run := 0, 0; step <= length; step++ {
				if step < length && drawn(areaOf(shape, cell(line-1, step)), areaOf(shape, cell(line, step))) {
					run++
				} else if run > 0 {
					start := cell(line, step-run)
					fmt.Fprintf(&path, "M%d %d%s%d", start.Column*cellSize, start.Row*cellSize, direction, run*cellSize)
					run = 0
				}
			}
		}
	}
	trace(shape.Rows, shape.Columns, "h", func(line, step int) grid.Cell { return grid.Cell{Row: line, Column: step} })
	trace(shape.Columns, shape.Rows, "v", func(line, step int) grid.Cell { return grid.Cell{Row: step, Column: line} })
	return path.String()
}

// widestSymbol is in the widths of a digit.
func (p *picture) widestSymbol() float64 {
	widest := 1
	for value := 1; value <= p.Puzzle.Values; value++ {
		widest = max(widest, uniseg.StringWidth(p.Symbol(value)))
	}
	return float64(widest)
}

// text centres a value's symbol on a point.
func (p *picture) text(x, y, size float64, value int) {
	const baseline = 0.36 // below the middle of a digit, as a share of the font size
	p.printf(`<text x="%.5g" y="%.6g">%s</text>`, x, math.Round(10*(y+baseline*size))/10, Escaped(p.Symbol(value)))
}

func (p *picture) drawValues() {
	size := min(largestFont, textWidth/(glyphWidth*p.widestSymbol()))
	for _, group := range []struct {
		given      bool
		attributes string
	}{{true, `class="given" font-weight="bold"`}, {false, `class="solved" fill="#` + solvedColour + `"`}} {
		p.printf(`<g %s font-size="%.3g" text-anchor="middle">`, group.attributes, size)
		for _, cell := range p.Puzzle.Cells() {
			if value := p.Values.At(cell); value != 0 && (p.Puzzle.Givens.At(cell) != 0) == group.given {
				p.text((float64(cell.Column)+0.5)*cellSize, (float64(cell.Row)+0.5)*cellSize, size, value)
			}
		}
		p.printf("</g>\n")
	}
}

// drawPencilMarks gives each candidate its own place in an empty cell.
func (p *picture) drawPencilMarks() {
	puzzle, marks := p.Puzzle, p.PencilMarks
	if marks == nil {
		marks = pencilMarksOf(puzzle)
	}
	if marks == nil {
		return
	}
	_, _, pitch := p.markCentre(grid.Cell{}, 1)
	size := pitch * min(1, 0.9/(glyphWidth*p.widestSymbol()))
	p.printf(`<g class="marks" fill="#%s" font-size="%.3g" text-anchor="middle">`, notesColour, size)
	for _, cell := range p.Puzzle.Cells() {
		if p.Values.At(cell) != 0 {
			continue
		}
		for _, value := range marks[cell.Row*puzzle.Columns+cell.Column] {
			x, y, _ := p.markCentre(cell, value)
			p.text(x, y, size, value)
		}
	}
	p.printf("</g>\n")
}
