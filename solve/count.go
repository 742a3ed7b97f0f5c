package solve

import (
	"context"

	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/sat"
)

// countBySearch does as [task.enumerate] on an encoded task that has no solution yet.
func (t *task) countBySearch(ctx context.Context) (exhausted bool, err error) {
	// Building cannot be interrupted and may take seconds, so it may outlive the task.
	built := make(chan *cdcl.Solver, 1)
	formula, options := t.formula, cdcl.Options{Seed: t.options.Seed}
	go func() { built <- cdcl.New(formula, options) }()
	select {
	case <-ctx.Done():
		return false, nil
	case solver := <-built:
		t.result.Engine = cdclName
		exhausted = solver.Enumerate(ctx, nil, len(t.decoder.Candidates), func(model sat.Model) bool {
			err = t.countModel(model)
			return err == nil && !t.satisfied
		})
		t.meter.conflicts.Add(solver.Conflicts())
		return exhausted, err
	}
}

// countModel offers a model's solution if anyone is to see it, and otherwise only counts it.
func (t *task) countModel(model sat.Model) error {
	if t.visit == nil && t.result.Count >= kept {
		t.result.Count++
		t.meter.solutions.Store(t.result.Count)
		t.satisfied = t.result.Count == t.limit
		return nil
	}
	solution, err := t.decoder.Decode(model)
	if err != nil {
		return err
	}
	return t.offer(cdclName, solution)
}
