package render

import (
	"cmp"
	"slices"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// This file draws what a setter drew, on which rules in prose may rest.

var colourPattern = spelling.Pattern(`^#([[:xdigit:]]{3,4}|[[:xdigit:]]{6}|[[:xdigit:]]{8})$`)

// setterColour returns the digits of a colour, or else the fallback. A file's text
// never reaches an attribute in any other way.
func setterColour[T ~string](colour T, fallback string) string {
	if colourPattern().MatchString(string(colour)) {
		return string(colour[1:])
	}
	return fallback
}

// seeThrough keeps a colour from hiding the digits on it.
func seeThrough(colour string) string {
	const alpha = "77"
	switch len(colour) {
	case len("rgb"):
		return colour + alpha[:1]
	case len("rrggbb"):
		return colour + alpha
	}
	return colour
}

func (m marker) drawColours() {
	colours := variant.KeptColours(m.puzzle)
	for _, cell := range m.puzzle.Cells() {
		if colour, coloured := colours[cell]; coloured {
			m.tint([]grid.Cell{cell}, seeThrough(setterColour(colour, variant.DarkGrey)))
		}
	}
}

func (m marker) drawSetterLines() {
	for _, line := range variant.OwnDrawings(m.puzzle, "line") {
		for _, names := range line.Lines {
			if cells := variant.CellsNamed(names); len(cells) > 1 {
				m.polyline(setterColour(line.Outline, variant.DarkGrey), max(float64(line.Width)*cellSize/2, 1), centres(cells)...)
			}
		}
	}
}

func (m marker) drawSetterMarks() {
	const textSize = cellSize / 2
	for _, key := range []string{"cage", "rectangle", "circle", "text"} {
		for _, drawing := range variant.OwnDrawings(m.puzzle, key) {
			cells := variant.CellsNamed(drawing.Cells)
			if len(cells) == 0 {
				continue
			}
			at, size := middle(cells...), textSize*cmp.Or(float64(drawing.Size), 1)
			switch key {
			case "cage":
				m.cage(cells, string(drawing.Value))
				continue
			case "rectangle", "circle":
				size = min(textSize, float64(drawing.Height)*cellSize*0.8)
				m.shape(shape{
					at: at, width: float64(drawing.Width) * cellSize, height: float64(drawing.Height) * cellSize, angle: float64(drawing.Angle),
					round: key == "circle", fill: setterColour(drawing.Fill, ""), outline: setterColour(drawing.Outline, ""),
				})
			}
			if drawing.Value != "" {
				m.label(at, size, setterColour(drawing.Ink, "000"), string(drawing.Value))
			}
		}
	}
}

// reachesOutside reports whether a clue or a drawing stands beside the grid.
func (m marker) reachesOutside() bool {
	p := m.puzzle
	beyond := func(c grid.Cell) bool { return c.Row < 0 || c.Column < 0 || c.Row >= p.Rows || c.Column >= p.Columns }
	for _, key := range []string{"line", "rectangle", "circle", "text"} {
		for _, drawing := range variant.OwnDrawings(p, key) {
			if slices.ContainsFunc(variant.CellsNamed(slices.Concat(drawing.Cells, slices.Concat(drawing.Lines...))), beyond) {
				return true
			}
		}
	}
	return slices.ContainsFunc(drawnRules(p), func(rule grid.Rule) bool {
		_, _, found := variant.OutsideClue(p.Shape, rule)
		return found
	})
}
