package render

import (
	"fmt"
	"html"
	"math"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// A picture's lengths are in the units of its viewBox.
const (
	CellSize  = 40
	margin    = 4
	thinLine  = 1
	heavyLine = 3
	// A symbol is as large as largestFont, if that fits in textWidth.
	largestFont = 25
	textWidth   = 33
	// glyphWidth is the width of a bold digit, as a share of the font size.
	glyphWidth = 0.66
)

// The colours stay apart in grey: givens are also bold, and marked cells also ringed.
const (
	SolvedColour = "1D4FB8"
	MarkColour   = "FFE08A"
	ringColour   = "B35900"
	ThinColour   = "A0A0A0"
	notesColour  = "555555"
)

// FontFamily is for the words around a picture too.
const FontFamily = "Helvetica, Arial, sans-serif"

// Figure is one grid to show as SVG.
type Figure struct {
	// Puzzle gives the shape and the rules, and tells givens from solved cells.
	Puzzle *grid.Puzzle
	Values grid.Grid
	// Marked cells are ringed.
	Marked map[grid.Cell]bool
	// PencilMarks has the candidates of each cell in reading order, or is nil.
	PencilMarks [][]int
	Symbol      func(value int) string
}

// picture is a figure being drawn.
type picture struct {
	strings.Builder
	Figure
}

// layers has a row for each thing that is drawn, from the bottom up.
var layers = []func(*picture){
	(*picture).drawTints,
	(*picture).drawMarked,
	(*picture).drawRuleLines,
	(*picture).drawLines,
	(*picture).drawRuleMarks,
	(*picture).drawPencilMarks,
	(*picture).drawValues,
}

// Elements draws the figure from the origin, CellSize to a cell. They use attributes
// and no style sheet, so that any program that takes SVG shows them alike.
func (f Figure) Elements() string {
	p := &picture{Figure: f}
	for _, draw := range layers {
		draw(p)
	}
	return p.framed()
}

// AppendSVG adds the figure as an svg element of its own.
func (f Figure) AppendSVG(text []byte) []byte {
	return AppendSVG(text, f.Puzzle.Columns*CellSize, f.Puzzle.Rows*CellSize, f.Elements())
}

// AppendSVG frames a drawing of this size, on white.
func AppendSVG(text []byte, width, height int, body string) []byte {
	return fmt.Appendf(text, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="%[3]d %[3]d %[1]d %[2]d" font-family="%[4]s">
<rect x="%[3]d" y="%[3]d" width="%[1]d" height="%[2]d" fill="#fff"/>
%[5]s</svg>
`, width+2*margin, height+2*margin, -margin, FontFamily, body)
}

func (p *picture) printf(layout string, arguments ...any) { fmt.Fprintf(p, layout, arguments...) }

// Escaped makes the user's words safe between tags and in attributes.
func Escaped(text string) string {
	return html.EscapeString(strings.Map(func(c rune) rune {
		if c == 0xfffe || c == 0xffff { // XML forbids them
			return -1
		}
		return c
	}, spelling.Printable(text)))
}

func (p *picture) drawMarked() {
	for _, cell := range p.Puzzle.Cells() {
		if p.Marked[cell] {
			const inset = 3
			p.printf(`<rect class="marked" x="%d" y="%d" width="%d" height="%[3]d" rx="5" fill="#%s" stroke="#%s"/>`+"\n",
				cell.Column*CellSize+inset, cell.Row*CellSize+inset, CellSize-2*inset, MarkColour, ringColour)
		}
	}
}

func (p *picture) drawLines() {
	thin := p.edges(func(a, b grid.Cell) bool { return a != outside || b != outside })
	heavy := p.edges(func(a, b grid.Cell) bool { return a != b })
	p.printf(`<path d="%s" fill="none" stroke="#%s" stroke-width="%d"/>`+"\n", thin, ThinColour, thinLine)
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
					fmt.Fprintf(&path, "M%d %d%s%d", start.Column*CellSize, start.Row*CellSize, direction, run*CellSize)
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
	}{{true, `class="given" font-weight="bold"`}, {false, `class="solved" fill="#` + SolvedColour + `"`}} {
		p.printf(`<g %s font-size="%.3g" text-anchor="middle">`, group.attributes, size)
		for _, cell := range p.Puzzle.Cells() {
			if value := p.Values.At(cell); value != 0 && (p.Puzzle.Givens.At(cell) != 0) == group.given {
				p.text((float64(cell.Column)+0.5)*CellSize, (float64(cell.Row)+0.5)*CellSize, size, value)
			}
		}
		p.printf("</g>\n")
	}
}

// drawPencilMarks gives each candidate its own place in an empty cell.
func (p *picture) drawPencilMarks() {
	puzzle, marks := p.Puzzle, p.PencilMarks
	if marks == nil {
		return
	}
	across := int(math.Ceil(math.Sqrt(float64(puzzle.Values))))
	pitch := float64(CellSize-2*heavyLine) / float64(across)
	size := pitch * min(1, 0.9/(glyphWidth*p.widestSymbol()))
	p.printf(`<g class="marks" fill="#%s" font-size="%.3g" text-anchor="middle">`, notesColour, size)
	for _, cell := range p.Puzzle.Cells() {
		if p.Values.At(cell) != 0 {
			continue
		}
		for _, value := range marks[cell.Row*puzzle.Columns+cell.Column] {
			p.text(float64(cell.Column*CellSize+heavyLine)+pitch*(float64((value-1)%across)+0.5),
				float64(cell.Row*CellSize+heavyLine)+pitch*(float64((value-1)/across)+0.5), size, value)
		}
	}
	p.printf("</g>\n")
}
