package setter

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// Shuffle reorders values, bands, stacks, and the lines within each. It maps
// the solutions of a puzzle one to one onto those of the shuffled puzzle.
type Shuffle struct {
	// Each list gives the new place of an old one. values[0] is the blank.
	rows, columns, values []int
}

// NewShuffle draws a symmetry of a plain shape. The seed and the number of the draw decide which.
func NewShuffle(shape grid.Shape, seed, draw uint64) Shuffle {
	random := rand.New(rand.NewPCG(seed, draw))
	values := []int{0}
	for _, value := range random.Perm(shape.Values) {
		values = append(values, value+1)
	}
	return Shuffle{lines(random, shape.Rows, shape.Box.Rows), lines(random, shape.Columns, shape.Box.Columns), values}
}

func lines(random *rand.Rand, count, perBand int) []int {
	perBand = max(perBand, 1)
	var order []int
	for _, band := range random.Perm(count / perBand) {
		for _, line := range random.Perm(perBand) {
			order = append(order, band*perBand+line)
		}
	}
	return order
}

// Grid returns the shuffled grid, or nil for nil.
func (s Shuffle) Grid(g grid.Grid) grid.Grid {
	if g == nil {
		return nil
	}
	shuffled := grid.NewGrid(len(s.rows), len(s.columns))
	for row, values := range g {
		for column, value := range values {
			shuffled[s.rows[row]][s.columns[column]] = s.values[value]
		}
	}
	return shuffled
}

var errNotPlain = errors.New("only givens and pencil marks on a square grid can be shuffled")

// Puzzle returns the shuffled puzzle, or a [*grid.InputError] if it has rules
// that a shuffle would break.
func (s Shuffle) Puzzle(p *grid.Puzzle) (*grid.Puzzle, error) {
	if !p.Plain() || p.Objective != nil || p.Notes.Unread != nil || p.Notes.Drawings != nil {
		return nil, &grid.InputError{Source: p.Source, Err: errNotPlain}
	}
	shuffled := &grid.Puzzle{Shape: p.Shape, Givens: s.Grid(p.Givens), Source: p.Source, Notes: p.Notes}
	shuffled.Notes.Solution = s.Grid(p.Notes.Solution)
	for _, statement := range p.Statements {
		for _, rule := range statement.Rules {
			if rule.Kind != grid.Allow || len(rule.Cells) != 1 {
				return nil, &grid.InputError{Source: statement.Source, Err: errNotPlain}
			}
			candidates := make([]int, len(rule.Values))
			for i, value := range rule.Values {
				candidates[i] = s.values[value]
			}
			slices.Sort(candidates)
			shuffled.Limit(grid.Cell{Row: s.rows[rule.Cells[0].Row], Column: s.columns[rule.Cells[0].Column]}, candidates...)
		}
	}
	return shuffled, nil
}
