package solve

import (
	"context"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
)

// Rate is [Check], and gives a unique puzzle its Difficulty.
func Rate(ctx context.Context, puzzle *grid.Puzzle, options Options) (grid.Result, error) {
	t := &task{puzzle: puzzle, options: options, needs: canRefute}
	return t.checkThen(ctx, grid.Unique, func(*engine) (err error) {
		t.result.Difficulty, err = encode.Rate(ctx, puzzle)
		return err
	})
}
