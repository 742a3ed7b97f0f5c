package solve

import (
	"context"
	"fmt"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/backtrack"
)

// Sweep settles the usual cases among many classic sudokus, at a fraction of the
// cost of a call for each. Its goal is [grid.Solved] or [grid.Unique]. It returns the
// checked solution of each puzzle that soon reaches that status, and a grid of zeros
// for the others, which are left to [Solve] or [Check]. If ctx ends, the list stops short.
func Sweep(ctx context.Context, puzzles []grid.Digits, goal grid.Status) ([]grid.Digits, error) {
	limits := backtrack.Limits{Solutions: 2, Budget: classicBudget}
	if goal == grid.Solved {
		limits.Solutions = 1
	}
	search := classicSearches.Get().(*backtrack.Classic)
	defer classicSearches.Put(search)
	solutions := make([]grid.Digits, len(puzzles))
	for i := range puzzles {
		givens := &puzzles[i]
		if ctx.Err() != nil {
			return solutions[:i], nil //nolint:nilerr // the end of ctx is no fault
		}
		if !givens.InRange() {
			continue
		}
		outcome := search.Search(ctx, givens, nil, limits)
		if outcome.Count != 1 || goal != grid.Solved && !outcome.Exhausted {
			continue
		}
		if !search.First.Solves(givens) {
			return nil, fmt.Errorf("%s gave a wrong solution", backtrackName)
		}
		solutions[i] = search.First
	}
	return solutions, nil
}
