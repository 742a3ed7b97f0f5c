package solve

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/gridsat/gridsat/internal/engine/bound"
	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/internal/engine/maxsat"
	"github.com/gridsat/gridsat/internal/engine/record"
)

const turnWork = 1 << 20

func optimiseGophersat(ctx context.Context, o *optimisation) error {
	conflicts, err := maxsat.Optimise(ctx, o.formula, o.best, maxsat.Options{Encoding: o.options.Encoding})
	o.meter.conflicts.Add(conflicts)
	return err
}

func optimiseBound(ctx context.Context, o *optimisation) error {
	root := dual.NewNode(o.program)
	if !root.Propagate() {
		o.best.Limit(bound.Name, record.Nothing)
		return nil
	}
	o.best.Limit(bound.Name, root.Profit(root.Cool(ctx)))
	tree := bound.NewTree(root, o.best)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var jobs errgroup.Group
	for range o.jobs() {
		jobs.Go(func() error {
			defer cancel()
			for worker := tree.NewWorker(); ctx.Err() == nil && !o.best.Closed(); {
				worker.Turn(ctx, turnWork)
			}
			return nil
		})
	}
	return jobs.Wait()
}
