package setter

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// Goal says what puzzles to set. Its fields are as in solve.Recipe. Once it is
// prepared, goroutines may share it.
type Goal struct {
	Template           *grid.Puzzle
	Symmetry           string
	Difficulty         grid.Difficulty
	MinClues, MaxClues int
	Effort             int64

	cells  []grid.Cell
	orbits [][]grid.Cell
}

// difficulties has the easiest first.
var difficulties = []grid.Difficulty{grid.Easy, grid.Medium, grid.Hard, grid.Expert}

// Prepare lays the symmetry over the template, which must be valid, and reports a
// goal that is malformed or plainly out of reach.
func (g *Goal) Prepare() (err error) {
	g.cells = g.Template.Cells()
	switch {
	case g.Difficulty != "" && !slices.Contains(difficulties, g.Difficulty):
		return fmt.Errorf("%q is not a difficulty: choose from easy, medium, hard, expert", g.Difficulty)
	case g.MinClues < 0 || g.MinClues > g.MaxClues:
		return fmt.Errorf("%d to %d is not a range of clues", g.MinClues, g.MaxClues)
	case g.MinClues > len(g.cells):
		return fmt.Errorf("%d clues do not fit in %d cells", g.MinClues, len(g.cells))
	}
	if g.orbits, err = orbits(g.Template.Shape, g.Symmetry); err != nil {
		return err
	}
	return g.fitOrbits()
}

// demands words what a puzzle must meet, beyond being unique.
func (g *Goal) demands() string {
	var demands []string
	if g.Difficulty != "" {
		demands = append(demands, "is "+string(g.Difficulty))
	}
	if g.MaxClues > 0 {
		demands = append(demands, "has "+g.clues())
	}
	return strings.Join(demands, " and ")
}

func (g *Goal) clues() string {
	if g.MinClues == g.MaxClues {
		return fmt.Sprintf("exactly %d clues", g.MaxClues)
	}
	return fmt.Sprintf("%d to %d clues", g.MinClues, g.MaxClues)
}

// fitOrbits refuses a range of clues that no choice of whole orbits adds up to.
func (g *Goal) fitOrbits() error {
	if g.MaxClues == 0 {
		return nil
	}
	bySize := map[int]int{}
	for _, orbit := range g.orbits {
		bySize[len(orbit)]++
	}
	// Bit n of totals says that some orbits have n cells between them.
	totals := big.NewInt(1)
	for size, left := range bySize {
		for run := 1; left > 0; left, run = left-run, min(2*run, left-run) {
			totals.Or(totals, new(big.Int).Lsh(totals, uint(run*size)))
		}
	}
	if totals.Rsh(totals, uint(g.MinClues)); int(totals.TrailingZeroBits()) > g.MaxClues-g.MinClues {
		return fmt.Errorf("no pattern with the symmetry %s has %s: the next count that fits is %d", g.Symmetry, g.clues(), g.MinClues+int(totals.TrailingZeroBits()))
	}
	return nil
}
