package parts

import (
	"context"
	"slices"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/await"
	"github.com/gridsat/gridsat/internal/engine/cube"
)

// cutInto returns the leaves of a binary tree of decisions, from left to right.
// Each cut is "this cell holds this value" against "it does not", so the parts
// partition the solutions.
func cutInto(ctx context.Context, puzzle *grid.Puzzle, count int) ([][]decision, error) {
	reduced, err := encode.Presolve(ctx, puzzle, encode.Full)
	if err != nil {
		return nil, err
	}
	formula, decoder, err := reduced.Formula(ctx)
	if err != nil {
		return nil, err
	}
	// On a large grid, the cutter takes seconds to set up, and cannot be stopped in that time.
	cubes, err := await.Call(ctx, func() ([]cube.Cube, error) {
		return cube.Cut(ctx, formula, count, cube.Options{Shown: len(decoder.Candidates)})
	})
	if err != nil {
		return nil, err
	}
	cuts := make([][]decision, len(cubes))
	for i, c := range cubes {
		for _, lit := range c.Assume {
			candidate := decoder.Candidates[lit.Var()]
			cuts[i] = append(cuts[i], newDecision(candidate.Cell(), int(candidate.Value), !lit.Negative()))
		}
	}
	return padded(puzzle, cuts, count), nil
}

func newDecision(cell grid.Cell, value int, holds bool) decision {
	return decision{Row: cell.Row + 1, Column: cell.Column + 1, Value: value, Holds: holds}
}

// padded cuts the shortest parts on any cell. Nothing is left to search in them, but
// job arrays need the number of parts that was asked for.
func padded(puzzle *grid.Puzzle, cuts [][]decision, count int) [][]decision {
	cells := puzzle.Cells()
	for len(cuts) < count {
		at := 0
		for i := range cuts {
			if len(cuts[i]) < len(cuts[at]) {
				at = i
			}
		}
		whole := slices.Clip(cuts[at])
		cell := cells[len(whole)%len(cells)]
		cuts = slices.Replace(cuts, at, at+1, append(whole, newDecision(cell, 1, true)), append(whole, newDecision(cell, 1, false)))
	}
	return cuts
}
