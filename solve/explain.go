package solve

import (
	"context"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/analysis"
)

// Explain finds a solution, or why there is none. The status is Solved, None
// with an Explanation, or Unknown. An Unknown result has an Explanation if
// there is proved to be no solution, and its flags say what is incomplete.
func Explain(ctx context.Context, puzzle *grid.Puzzle, options Options) (grid.Result, error) {
	t := &task{puzzle: puzzle, options: options, needs: canAssume, limit: 1}
	return t.run(ctx, func(e *engine) error {
		t.needs = canFind // the first search is that of Solve
		exhausted, err := t.enumeratePinned(ctx, e)
		if t.satisfied {
			t.result.Status = grid.Solved
		}
		if t.satisfied || !exhausted || err != nil {
			return err
		}
		if t.result.Explanation, err = analysis.Explain(ctx, puzzle, t.prober(e)); err == nil {
			t.result.Status = grid.None
		}
		return err
	})
}
