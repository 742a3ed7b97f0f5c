package solve

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/gridsat/gridsat/grid"
)

// Recipe says what [Generate] makes. The zero value is one minimal puzzle.
type Recipe struct {
	// Count is the number of puzzles. 0 means one.
	Count int
	// Symmetry is one of [Symmetries], for the pattern of clues. Empty means "none".
	Symmetry string
	// Difficulty, if set, is what [Rate] must say.
	Difficulty grid.Difficulty
	// MinClues and MaxClues bound the number of givens, unless MaxClues is 0.
	MinClues, MaxClues int
	// Benchmark asks for grids that are solvable and need not be unique, with the
	// share Given, from 0 to 1, of their cells filled.
	Benchmark bool
	Given     float64
	// Effort is as in [Pruning].
	Effort int64
	// Timeout, if set, limits the time for each puzzle.
	Timeout time.Duration
}

// move maps a cell to its image. last is the bottom right cell.
type move func(cell, last grid.Cell) grid.Cell

func mirror(c, last grid.Cell) grid.Cell {
	return grid.Cell{Row: c.Row, Column: last.Column - c.Column}
}
func flip(c, last grid.Cell) grid.Cell        { return grid.Cell{Row: last.Row - c.Row, Column: c.Column} }
func transpose(c, _ grid.Cell) grid.Cell      { return grid.Cell{Row: c.Column, Column: c.Row} }
func halfTurn(c, last grid.Cell) grid.Cell    { return mirror(flip(c, last), last) }
func quarterTurn(c, last grid.Cell) grid.Cell { return mirror(transpose(c, last), last) }

type symmetry struct {
	name    string
	aliases []string
	moves   []move
}

var symmetries = []symmetry{
	{"none", []string{""}, nil},
	{"rotate180", []string{"rotational", "180"}, []move{halfTurn}},
	{"rotate90", []string{"90"}, []move{quarterTurn}},
	{"mirror", nil, []move{mirror}},
	{"flip", nil, []move{flip}},
	{"diagonal", nil, []move{transpose}},
	{"dihedral", nil, []move{quarterTurn, mirror}},
}

// Symmetries lists the names that [Recipe.Symmetry] takes.
func Symmetries() []string {
	names := make([]string, len(symmetries))
	for i, s := range symmetries {
		names[i] = s.name
	}
	return names
}

// orbits groups the cells that the named symmetry maps onto each other.
func orbits(shape grid.Shape, name string) ([][]grid.Cell, error) {
	which := slices.IndexFunc(symmetries, func(s symmetry) bool { return s.name == name || slices.Contains(s.aliases, name) })
	if which < 0 {
		return nil, fmt.Errorf("%q is not a symmetry: choose from %s", name, strings.Join(Symmetries(), ", "))
	}
	var all [][]grid.Cell
	seen, last := map[grid.Cell]bool{}, grid.Cell{Row: shape.Rows - 1, Column: shape.Columns - 1}
	for _, first := range cellsOf(shape) {
		var orbit []grid.Cell
		for queue := []grid.Cell{first}; len(queue) > 0; queue = queue[1:] {
			cell := queue[0]
			if !shape.Has(cell) {
				return nil, fmt.Errorf("the grid itself does not have the symmetry %s", name)
			}
			if seen[cell] {
				continue
			}
			seen[cell], orbit = true, append(orbit, cell)
			for _, image := range symmetries[which].moves {
				queue = append(queue, image(cell, last))
			}
		}
		if orbit != nil {
			all = append(all, orbit)
		}
	}
	return all, nil
}

func (r *Recipe) validate(cells int) error {
	switch {
	case r.Count < 0:
		return errors.New("the count cannot be negative")
	case r.Effort < 0:
		return errEffort
	case r.Difficulty != "" && !slices.Contains(grid.Difficulties(), r.Difficulty):
		return fmt.Errorf("%q is not a difficulty: choose from easy, medium, hard, expert", r.Difficulty)
	case r.MinClues < 0 || r.MinClues > r.MaxClues:
		return fmt.Errorf("%d to %d is not a range of clues", r.MinClues, r.MaxClues)
	case r.MinClues > cells:
		return fmt.Errorf("%d clues do not fit in %d cells", r.MinClues, cells)
	case r.Benchmark && !(r.Given >= 0 && r.Given <= 1):
		return errors.New("the share of givens must be from 0% to 100%")
	case r.Benchmark && (r.Difficulty != "" || r.MaxClues > 0):
		return errors.New("a benchmark grid has a share of givens, and neither a difficulty nor a range of clues")
	}
	return nil
}

// demands words what a puzzle must meet, beyond being unique.
func (r *Recipe) demands() string {
	var demands []string
	if r.Difficulty != "" {
		demands = append(demands, "is "+string(r.Difficulty))
	}
	if r.MaxClues > 0 {
		demands = append(demands, "has "+r.clues())
	}
	return strings.Join(demands, " and ")
}

func (r *Recipe) clues() string {
	if r.MinClues == r.MaxClues {
		return fmt.Sprintf("exactly %d clues", r.MaxClues)
	}
	return fmt.Sprintf("%d to %d clues", r.MinClues, r.MaxClues)
}

// fitOrbits refuses a range of clues that no choice of whole orbits adds up to.
func (r *Recipe) fitOrbits(orbits [][]grid.Cell) error {
	if r.MaxClues == 0 {
		return nil
	}
	bySize := map[int]int{}
	for _, orbit := range orbits {
		bySize[len(orbit)]++
	}
	// Bit n of totals says that some orbits have n cells between them.
	totals := big.NewInt(1)
	for size, left := range bySize {
		for run := 1; left > 0; left, run = left-run, min(2*run, left-run) {
			totals.Or(totals, new(big.Int).Lsh(totals, uint(run*size)))
		}
	}
	if totals.Rsh(totals, uint(r.MinClues)); int(totals.TrailingZeroBits()) > r.MaxClues-r.MinClues {
		return fmt.Errorf("no pattern with the symmetry %s has %s: the next count that fits is %d", r.Symmetry, r.clues(), r.MinClues+int(totals.TrailingZeroBits()))
	}
	return nil
}
