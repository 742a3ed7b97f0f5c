package format

import (
	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/grid"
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
		body := a.drawing(grids[0], false).Append(nil)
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
		text = a.drawing(g, s.Styled).Append(text)
	}
	return s.appendStats(text, ""), nil
}

func (a *Answer) drawing(g grid.Grid, styled bool) render.Text {
	cells := a.spelled(g, ".")
	return render.Text{Shape: a.Puzzle.Shape, Styled: styled, Marked: a.marked(), Cell: func(c grid.Cell) (string, bool) {
		if !a.Puzzle.Has(c) {
			return "", false
		}
		return cells[c.Row][c.Column], a.Puzzle.Givens.At(c) != 0
	}}
}
