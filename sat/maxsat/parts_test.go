package maxsat

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/internal/engine/bound"
	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/internal/engine/profittest"
)

// Annealing and the duals settle most small formulas before gophersat has a turn. Here it
// starts from the worst model, with no duals.
func TestGophersatFinishesANode(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ctx, f := context.Background(), profittest.Any(t)
		s := &search{root: dual.NewNode(dual.NewProgram(f)), best: dual.NewRecord(f), reach: 1e30}
		var worst []bool
		for model := range profittest.Models(f) {
			if worst == nil || f.Profit(model) < f.Profit(worst) {
				worst = append(worst[:0], model...)
			}
		}
		if worst == nil {
			t.Skip("no model")
		}
		s.best.Offer(Name, worst)
		require.True(t, s.root.Propagate())
		if rapid.Bool().Draw(t, "duals") {
			s.root.SolveDuals(ctx)
		}
		if !s.finish(ctx, s.root) {
			bound.NewTree(s.root, s.best).NewWorker().Turn(ctx, 1<<40)
		}
		require.NoError(t, s.err)
		profittest.RequireBest(t, f, s.best)
	})
}
