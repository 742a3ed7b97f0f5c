package solve

import (
	"cmp"
	"context"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/analysis"
	"github.com/gridsat/gridsat/sat"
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

// prober lets the packages that ask side questions use the task's engine.
func (t *task) prober(e *engine) *analysis.Prober {
	options := t.sideOptions()
	seeded := func(seed uint64) Options {
		options := options
		options.Seed = seed
		return options
	}
	return &analysis.Prober{
		Engine: e.name, Presolve: options.Presolve, Seed: options.Seed, AnyEngine: e.name == autoName,
		Conflicts: &t.meter.conflicts, Step: t.meter.step,
		Open: func(formula *sat.Formula, seed uint64) sat.Engine { return e.open(formula, seeded(seed)) },
		Search: func(ctx context.Context, puzzle *grid.Puzzle, limit, seed uint64) (grid.Result, error) {
			return t.answerAside(ctx, &task{puzzle: puzzle, options: seeded(seed), needs: canRefute, limit: limit})
		},
	}
}

// sideOptions are for side questions: many, and on one job.
func (t *task) sideOptions() Options {
	options := t.options
	options.Jobs, options.Bulk, options.Progress = 1, true, nil
	return options
}

// answerAside answers one of the side questions that t raises, and counts its work as t's.
func (t *task) answerAside(ctx context.Context, side *task) (grid.Result, error) {
	if side.limit == 1 {
		side.needs = canFind
	}
	result, err := side.answer(ctx, grid.AtLeast, grid.Exact, grid.Exact)
	t.meter.conflicts.Add(result.Stats.Conflicts)
	t.meter.moves.Add(result.Stats.Moves)
	return result, cmp.Or(err, unfinished(ctx, result))
}
