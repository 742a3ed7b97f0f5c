package solve

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// sampleWork, divided by the square of the cells, is how many solutions guide the
// choice of clues: maxSample for a 9x9, and no more than the first two past 36x36.
const (
	maxSample  = 1000
	sampleWork = maxSample * 81 * 81
)

// Suggest is [Check], and finds a few givens that make a puzzle with several
// solutions unique. They are in the result's Clues, and lead to its Solution.
// Each of them is needed, though another choice may take fewer. If time runs out
// after the second solution, the status is Unknown and Clues has more than are needed.
func Suggest(ctx context.Context, puzzle *grid.Puzzle, options Options) (grid.Result, error) {
	t := &task{puzzle: puzzle, options: options, needs: canAssume, limit: 2}
	return t.run(ctx, func(e *engine) error {
		exhausted, err := t.enumerate(ctx, e)
		switch {
		case t.satisfied && err == nil:
			if err = t.suggest(ctx, t.prober(e)); err == nil {
				t.result.Status = grid.Multiple
			}
		case exhausted && t.result.Count == 0:
			t.result.Status = grid.None
		case exhausted:
			t.result.Status = grid.Unique
		}
		return err
	})
}

// suggest gives every cell, and takes back all that it can. The telling cells
// are tried last, and so they are the ones that stay.
func (t *task) suggest(ctx context.Context, p *prober) error {
	sample, err := t.sample(ctx, p)
	if err != nil {
		return err
	}
	empty := slices.DeleteFunc(cellsOf(t.puzzle.Shape), func(cell grid.Cell) bool { return t.puzzle.Givens.At(cell) != 0 })
	telling, solution := singleOut(sample, empty, t.puzzle.Values)
	if !solution.Equal(t.result.Solution) {
		t.result.Solution, t.result.Other = solution, t.result.Solution
	}
	order := slices.DeleteFunc(shuffled(rand.New(rand.NewPCG(t.options.Seed, 0)), empty), func(cell grid.Cell) bool {
		return slices.Contains(telling, cell)
	})
	filled := t.puzzle.Clone()
	filled.Givens = solution.Clone()
	thinner, release := p.thin(filled, solution, 0)
	defer release()
	_, err = thinner.dropEach(ctx, append(order, telling...))
	t.result.Clues = thinner.clues(err == nil)
	added := slices.DeleteFunc(empty, func(cell grid.Cell) bool { return filled.Givens.At(cell) == 0 })
	t.result.Clues.Suggested = givensIn(filled, added)
	return err
}

// sample returns some distinct solutions: all of them, if they are few.
func (t *task) sample(ctx context.Context, p *prober) ([]grid.Grid, error) {
	cells := t.puzzle.Rows * t.puzzle.Columns
	size := min(sampleWork/cells/cells, maxSample)
	if size <= 2 {
		return []grid.Grid{t.result.Solution, t.result.Other}, nil
	}
	var sample []grid.Grid
	result, err := List(ctx, t.puzzle, uint64(size), p.options, func(solution grid.Grid) bool {
		sample = append(sample, solution)
		t.meter.step("sample", len(sample), size)
		return true
	})
	if err == nil && result.Status == grid.Unknown {
		err = ctx.Err()
	}
	return sample, err
}

// singleOut keeps choosing the rarest value of any cell, until one of the
// solutions is left. It returns the cells that it chose.
func singleOut(solutions []grid.Grid, cells []grid.Cell, values int) (chosen []grid.Cell, last grid.Grid) {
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
				if count > 0 && count < fewest {
					best, rarest, fewest = cell, value, count
				}
			}
		}
		chosen = append(chosen, best)
		solutions = slices.DeleteFunc(solutions, func(solution grid.Grid) bool { return solution.At(best) != rarest })
	}
	return chosen, solutions[0]
}
