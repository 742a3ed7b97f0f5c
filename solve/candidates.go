package solve

import (
	"context"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/analysis"
)

// Candidates finds, for each cell, the values that occur in at least one
// solution. The status is Exact, None or Unknown. An Unknown result has what was
// settled in time, unless presolve was cut short.
func Candidates(ctx context.Context, puzzle *grid.Puzzle, options Options) (grid.Result, error) {
	t := &task{puzzle: puzzle, options: options, needs: canAssume, limit: 1}
	result, err := t.run(ctx, func(e *engine) error {
		if err := t.presolve(ctx, e); err != nil {
			return err
		}
		if t.reduced.Refutation != "" {
			t.result.Status = grid.None
			return nil
		}
		s := analysis.NewSurvey(t.reduced, t.prober(e))
		err := t.completeSurvey(ctx, e, s)
		if t.result.Status != grid.None {
			t.result.Candidates = s.Report()
		}
		return err
	})
	result.Solution = nil
	return result, err
}

func (t *task) completeSurvey(ctx context.Context, e *engine, s *analysis.Survey) error {
	// The first solution comes from the engine's usual search, which on large
	// grids knows better ways than clause learning.
	t.needs = canFind
	exhausted, err := e.enumerate(ctx, t)
	if exhausted && !t.satisfied {
		t.result.Status = grid.None
	}
	if !t.satisfied || err != nil {
		return err
	}
	if s.Harvest(ctx, t.result.Solution); !s.Complete() {
		if err = t.encode(ctx); err == nil {
			err = s.Search(ctx, t.formula, t.decoder)
		}
	}
	if s.Complete() {
		t.result.Status = grid.Exact
	}
	return err
}
