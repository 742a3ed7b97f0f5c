package setter

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/analysis"
)

// Suggest adds givens that leave one solution, and returns that too. It is the
// puzzle's stored solution if that is valid, and otherwise one of a sample of distinct
// solutions. With an error, it returns what it has so far.
//
// It gives every cell, and takes back all that it can. The cells that tell the sample's
// solutions apart are tried last, and so they are the ones that stay.
func Suggest(ctx context.Context, p *analysis.Prober, puzzle *grid.Puzzle, sample []grid.Grid) (*grid.Clues, grid.Grid, error) {
	empty := slices.DeleteFunc(puzzle.AllCells(), func(cell grid.Cell) bool { return puzzle.Givens.At(cell) != 0 })
	wanted := puzzle.Notes.Solution
	if wanted != nil && puzzle.Verify(wanted) != nil {
		wanted = nil
	}
	if wanted != nil && !slices.ContainsFunc(sample, wanted.Equal) {
		sample = append(sample, wanted.Clone())
	}
	telling, solution := singleOut(sample, wanted, empty, puzzle.Values)
	order := slices.DeleteFunc(shuffled(rand.New(rand.NewPCG(p.Seed, 0)), empty), func(cell grid.Cell) bool {
		return slices.Contains(telling, cell)
	})
	// Extra cells go first, since a clue in the grid itself is the more natural.
	slices.SortStableFunc(order, func(a, b grid.Cell) int { return min(b.Row/puzzle.Rows, 1) - min(a.Row/puzzle.Rows, 1) })
	filled := puzzle.Clone()
	filled.Givens = solution.Clone()
	thinner, release := newThinner(p, filled, solution, 0)
	defer release()
	_, err := thinner.dropEach(ctx, append(order, telling...))
	clues := thinner.clues(err == nil)
	added := slices.DeleteFunc(empty, func(cell grid.Cell) bool { return filled.Givens.At(cell) == 0 })
	clues.Suggested = givensIn(filled, added)
	return clues, solution, err
}

// singleOut keeps choosing the rarest value of any cell, until one of the
// solutions is left. If one of them is wanted, it chooses only values of that. It
// returns the cells that it chose.
func singleOut(solutions []grid.Grid, wanted grid.Grid, cells []grid.Cell, values int) (chosen []grid.Cell, last grid.Grid) {
	counts := make([]int, values+1)
	for len(solutions) > 1 {
		var best grid.Cell
		rarest, fewest := 0, len(solutions)
		for _, cell := range cells {
			clear(counts)
			for _, solution := range solutions {
				counts[solution.At(cell)]++
			}
			for value, count := range counts {
				if count > 0 && count < fewest && (wanted == nil || wanted.At(cell) == value) {
					best, rarest, fewest = cell, value, count
				}
			}
		}
		chosen = append(chosen, best)
		solutions = slices.DeleteFunc(solutions, func(solution grid.Grid) bool { return solution.At(best) != rarest })
	}
	return chosen, solutions[0]
}
