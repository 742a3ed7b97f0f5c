package solve

import (
	"context"
	"fmt"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/dual"
)

// Best finds the solution that earns most under the puzzle's objective: the
// status is Optimal, None or, if the search ends early, Feasible or Unknown.
// No solution earns more than the result's Bound, unless the status is None.
//
// A proof can take very long, so give ctx a deadline. The engines that cannot
// prove also stop, as Feasible, when they have long ceased to improve.
func Best(ctx context.Context, puzzle *grid.Puzzle, options Options) (grid.Result, error) {
	t := &task{puzzle: puzzle, options: options, needs: canOptimise}
	return t.run(ctx, func(e *engine) error {
		t.result.Bound = cellBound(puzzle.Objective)
		// What an engine can take when it enumerates says nothing about this.
		if err := t.presolve(ctx, &engine{name: e.name}); err != nil {
			return err
		}
		if t.reduced.Refutation != "" {
			t.result.Status, t.result.Bound = grid.None, 0
			return nil
		}
		if err := t.encode(ctx); err != nil {
			return err
		}
		o := newOptimisation(ctx, t)
		if err := e.optimise(ctx, o); err != nil && ctx.Err() == nil {
			return err
		}
		return o.conclude(ctx)
	})
}

// cellBound lets each cell earn its most. It serves until there is a better one.
func cellBound(objective *grid.Objective) (bound int64) {
	if objective == nil {
		return 0
	}
	// Terms for one cell and value add up. They mostly come cell by cell, and
	// the bound is only looser when they do not.
	var (
		cell    grid.Cell
		most    int64
		byValue = map[int]int64{}
	)
	for _, term := range objective.Terms {
		if term.Cell != cell {
			cell, bound, most = term.Cell, bound+most, 0
			clear(byValue)
		}
		byValue[term.Value] += max(term.Amount, 0)
		most = max(most, byValue[term.Value])
	}
	return bound + most
}

// optimisation is an encoded task, and what its engines have found.
type optimisation struct {
	*task
	program *dual.Program
	best    *dual.Record
	// constant says that every solution is known to earn the same.
	constant bool
}

func newOptimisation(ctx context.Context, t *task) *optimisation {
	o := &optimisation{task: t, program: dual.NewProgram(t.formula), best: dual.NewRecord(t.formula)}
	o.best.Limit(t.result.Engine, t.result.Bound)
	var profit int64
	if profit, o.constant = o.program.Constant(ctx); o.constant {
		o.best.Limit(t.result.Engine, profit)
	}
	t.meter.best.Store(o.best)
	return o
}

// conclude checks and prices the best model against the puzzle itself.
func (o *optimisation) conclude(ctx context.Context) error {
	result := &o.result
	model, engineName := o.best.Best()
	if engineName != "" && result.Engine == autoName {
		result.Engine = engineName
	}
	if model == nil {
		if result.Bound = o.best.Bound(); o.best.Closed() {
			result.Status, result.Bound = grid.None, 0
		}
		return nil
	}
	solution, err := o.decoder.Decode(model)
	if err != nil {
		return err
	}
	if err := o.offer(result.Engine, solution); err != nil {
		return err
	}
	if objective := o.puzzle.Objective; objective != nil {
		result.Profit = objective.Profit(solution)
		if o.constant && result.Stats.Candidates > 0 {
			result.Warnings = append(result.Warnings, allSame)
		}
	}
	if result.Profit != o.best.Profit() {
		return fmt.Errorf("%s priced a solution at %d that earns %d", engineName, o.best.Profit(), result.Profit)
	}
	result.Status, result.Bound = grid.Feasible, o.best.Bound()
	if o.best.Closed() {
		result.Status = grid.Optimal
	} else if ctx.Err() != nil {
		result.Stopped = stopCause(ctx)
	}
	return nil
}
