package solve

import (
	"context"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/encoder"
)

// Rate is [Check], and gives a unique puzzle its Difficulty.
func Rate(ctx context.Context, puzzle *grid.Puzzle, options Options) (grid.Result, error) {
	t := &task{puzzle: puzzle, options: options, needs: canRefute}
	return t.checkThen(ctx, grid.Unique, func(*engine) (err error) {
		t.result.Difficulty, err = encoder.Rate(ctx, puzzle)
		return err
	})
}
