package grid

import (
	"fmt"
	"slices"
)

// Verify returns nil if g solves the puzzle, and otherwise the first reason
// why it does not. The puzzle must have passed [Puzzle.Validate].
func (p *Puzzle) Verify(g Grid) error {
	if err := g.fits(p.Rows, p.Columns); err != nil {
		return err
	}
	if !p.plainlyFilled(g) {
		if err := p.verifyFilling(g); err != nil {
			return err
		}
	}
	for _, statement := range p.Statements {
		for _, rule := range statement.Rules {
			if !meanings[rule.Kind].holds(rule, p.Shape, g) {
				return statement.broken()
			}
		}
	}
	return nil
}

// verifyFilling checks the cells, the givens and the houses.
func (p *Puzzle) verifyFilling(g Grid) error {
	if err := p.verifyCells(g); err != nil {
		return err
	}
	counts := make([]int, p.Values+1)
	for _, house := range p.Houses() {
		if err := house.check(g, counts); err != nil {
			return err
		}
	}
	return nil
}

func (p *Puzzle) verifyCells(g Grid) error {
	for row, values := range g {
		for column, value := range values {
			cell, given := Cell{row, column}, p.Givens[row][column]
			switch {
			case value == 0 && !p.Has(cell):
			case value == 0:
				return fmt.Errorf("%v is empty", cell)
			case value < 0 || value > p.Values || !p.Has(cell):
				return p.validatePlacing(cell, value)
			case given != 0 && given != value:
				return fmt.Errorf("%v is %d, and the puzzle gives %d", cell, value, given)
			}
		}
	}
	return nil
}

func (s Statement) broken() error {
	if s.Source.Line == 0 {
		return fmt.Errorf("this does not hold: %s", s.Text)
	}
	return fmt.Errorf("this does not hold: %s (%v)", s.Text, s.Source)
}

// Clash returns nil unless givens repeat in a house. The error names them.
func (p *Puzzle) Clash() error {
	counts := make([]int, p.Values+1)
	for _, house := range p.Houses() {
		house.Min = 0
		if err := house.check(p.Givens, counts); err != nil {
			return err
		}
	}
	return nil
}

// check counts each value in the house. counts is scratch space, one longer
// than there are values.
func (h House) check(g Grid, counts []int) error {
	clear(counts)
	for _, cell := range h.Cells {
		value := g.At(cell)
		if counts[value]++; value != 0 && counts[value] > h.Max {
			return h.excess(g, cell)
		}
	}
	for value := 1; value < len(counts); value++ {
		if counts[value] < h.Min {
			return fmt.Errorf("%s holds %d too few times", h.Name, value)
		}
	}
	return nil
}

func (h House) excess(g Grid, cell Cell) error {
	value := g.At(cell)
	if h.Max != 1 {
		return fmt.Errorf("%s holds %d more than %d times", h.Name, value, h.Max)
	}
	first := h.Cells[slices.IndexFunc(h.Cells, func(c Cell) bool { return g.At(c) == value })]
	return fmt.Errorf("%v and %v are both %d, in %s", first, cell, value, h.Name)
}
