package grid

import (
	"fmt"
	"slices"
)

// Verify returns nil if g solves the puzzle, and otherwise the first reason
// why it does not. The puzzle must have passed [Puzzle.Validate].
func (p *Puzzle) Verify(g Grid) error {
	if err := g.fits(p.Height(), p.Columns); err != nil {
		return err
	}
	if !p.plainlyFilled(g) {
		if err := p.verifyFilling(g); err != nil {
			return err
		}
	}
	// A short file can repeat a whole-grid rule by the thousand, so each is checked once.
	var checked []Kind
	for _, statement := range p.Statements {
		for i := range statement.Rules {
			rule := &statement.Rules[i]
			if rule.Cells == nil && rule.Values == nil && rule.Kind.Global() {
				if slices.Contains(checked, rule.Kind) {
					continue
				}
				checked = append(checked, rule.Kind)
			}
			if !rule.holds(p.Shape, g) {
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
		if err := house.check(p.Shape, g, counts); err != nil {
			return err
		}
	}
	if p.FoundRegions != 0 {
		return p.verifyFoundRegions(g)
	}
	return nil
}

func (p *Puzzle) verifyCells(g Grid) error {
	for row, values := range g {
		for column, value := range values {
			cell, given := Cell{row, column}, p.Givens[row][column]
			switch {
			case value == 0 && !p.Includes(cell):
			case value == 0:
				return fmt.Errorf("%s is empty", p.Name(cell))
			case value < 0 || value > p.ValuesOf(cell) || !p.Includes(cell):
				return p.validatePlacing(cell, value)
			case given != 0 && given != value:
				return fmt.Errorf("%s is %d, and the puzzle gives %d", p.Name(cell), p.Digit(value), p.Digit(given))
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
		if err := house.check(p.Shape, p.Givens, counts); err != nil {
			return err
		}
	}
	return nil
}

// check counts each value in the house. counts is scratch space, one longer
// than there are values.
func (h House) check(s Shape, g Grid, counts []int) error {
	clear(counts)
	for _, cell := range h.Cells {
		value := g.At(cell)
		if counts[value]++; value != 0 && counts[value] > h.Max {
			return h.excess(s, g, cell)
		}
	}
	for value := 1; value < len(counts); value++ {
		if counts[value] < h.Min {
			return fmt.Errorf("%s holds %d too few times", h.Name, s.Digit(value))
		}
	}
	return nil
}

func (h House) excess(s Shape, g Grid, cell Cell) error {
	value := g.At(cell)
	if h.Max != 1 {
		return fmt.Errorf("%s holds %d more than %d times", h.Name, s.Digit(value), h.Max)
	}
	first := h.Cells[slices.IndexFunc(h.Cells, func(c Cell) bool { return g.At(c) == value })]
	return fmt.Errorf("%v and %v are both %d, in %s", first, cell, s.Digit(value), h.Name)
}

// quickSide is the largest side whose values fit the bits of a word, beside 0.
const quickSide = 63

// plainlyFilled reports whether the shape is plain and small, and g, which must
// be of its size, keeps to the givens and the houses. It is many times faster than
// the checks that can say what is wrong, which counts when puzzles come by the million.
func (p *Puzzle) plainlyFilled(g Grid) bool {
	if !p.Plain() || p.Values > quickSide {
		return false
	}
	// A house has as many cells as values, so it is right if it lacks none.
	side, box := p.Values, p.Box
	if box == (Box{}) {
		box = Box{1, side}
	}
	all := uint64(1)<<(side+1) - 2
	var columns, band [quickSide]uint64
	faults, rowsLeft := uint64(0), box.Rows
	for row, values := range g {
		givens, held := p.Givens[row][:len(values)], uint64(0)
		for column, value := range values {
			bit := uint64(1) << uint(value)
			held |= bit
			band[column] |= bit
			faults |= uint64(givens[column] * (givens[column] - value))
		}
		faults |= held ^ all
		if rowsLeft--; rowsLeft > 0 {
			continue
		}
		for left := 0; left < side; left += box.Columns {
			held = 0
			for column := left; column < left+box.Columns; column++ {
				held |= band[column]
				columns[column] |= band[column]
				band[column] = 0
			}
			faults |= held ^ all
		}
		rowsLeft = box.Rows
	}
	for _, held := range columns[:side] {
		faults |= held ^ all
	}
	return faults == 0
}
