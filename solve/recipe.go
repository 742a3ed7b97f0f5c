package solve

import (
	"errors"
	"time"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/setter"
)

// Recipe says what [Generate] makes. The zero value is one minimal puzzle.
type Recipe struct {
	// Count is the number of puzzles. 0 means one.
	Count int
	// Killer covers the grid with random cages, which leave one solution with nothing
	// given. It gets givens only to meet a Difficulty or a number of clues.
	Killer bool
	// Jigsaw puts random regions in place of the boxes.
	Jigsaw bool
	// Symmetry is one of [Symmetries], for the pattern of clues. Empty means "none".
	Symmetry string
	// Difficulty, if set, is what [Rate] must say.
	Difficulty grid.Difficulty
	// MinRating and MaxRating, where set, bound the rating of the Grade that [Rate] gives.
	MinRating, MaxRating grid.Rating
	// Rated gives each puzzle its Grade, if it can have one, even with no such bounds.
	Rated bool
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

// Symmetries lists the names that [Recipe.Symmetry] takes.
func Symmetries() []string { return setter.Symmetries() }

// validate checks the fields that are not part of the setter's goal.
func (r *Recipe) validate() error {
	switch {
	case r.Count < 0:
		return errors.New("the count cannot be negative")
	case r.Effort < 0:
		return errEffort
	case r.Benchmark && !(r.Given >= 0 && r.Given <= 1):
		return errors.New("the share of givens must be from 0% to 100%")
	case r.Benchmark && (r.Difficulty != "" || r.MaxClues > 0 || r.MinRating > 0 || r.MaxRating > 0):
		return errors.New("a benchmark grid has a share of givens, and neither a difficulty nor a range of clues or ratings")
	}
	return nil
}
