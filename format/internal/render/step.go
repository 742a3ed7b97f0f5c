package render

import (
	"math"

	"github.com/gridsat/gridsat/grid"
)

const (
	basisColour  = "D6E6FF"
	struckColour = "D00000"
)

// drawStepCells shades the cells that a hint's reasoning rests on.
func (p *picture) drawStepCells() {
	if p.Step == nil {
		return
	}
	for _, cell := range p.Step.Cells {
		p.printf(`<rect class="basis" x="%d" y="%d" width="%d" height="%[3]d" fill="#%s"/>`+"\n",
			cell.Column*cellSize, cell.Row*cellSize, cellSize, basisColour)
	}
}

// drawStruck circles the pencil marks that a hint removes.
func (p *picture) drawStruck() {
	if p.Step == nil {
		return
	}
	for _, removed := range p.Step.Remove {
		x, y, pitch := p.markCentre(removed.Cell, removed.Value)
		p.printf(`<circle class="struck" cx="%.5g" cy="%.5g" r="%.3g" fill="none" stroke="#%s" stroke-width="%.3g"/>`+"\n",
			x, y, pitch/2, struckColour, pitch/10)
	}
}

// markCentre returns the middle of a candidate's own place in its cell, and the
// distance between two places.
func (p *picture) markCentre(cell grid.Cell, value int) (x, y, pitch float64) {
	across := int(math.Ceil(math.Sqrt(float64(p.Puzzle.Values))))
	pitch = float64(cellSize-2*heavyLine) / float64(across)
	x = float64(cell.Column*cellSize+heavyLine) + pitch*(float64((value-1)%across)+0.5)
	y = float64(cell.Row*cellSize+heavyLine) + pitch*(float64((value-1)/across)+0.5)
	return x, y, pitch
}
