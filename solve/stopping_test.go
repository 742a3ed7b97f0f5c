package solve

import (
	"context"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
)

func TestListerEndsItsTurn(t *testing.T) {
	formula := oracle.Pigeons(13, 12)
	o := &optimisation{task: &task{formula: formula}, best: dual.NewRecord(formula)}
	o.lister(0)(t.Context())
	require.False(t, o.best.Closed())
	require.InDelta(t, listerConflicts, o.meter.conflicts.Load(), listerConflicts/10)
}

// tiring is an engine that gives up once its kind has answered enough queries.
type tiring struct {
	sat.Engine
	left *int
}

func (e tiring) Solve(ctx context.Context, query sat.Query) (sat.Answer, error) {
	if *e.left--; *e.left < 0 {
		return sat.Answer{}, nil
	}
	return e.Engine.Solve(ctx, query)
}

func tiringAfter(queries int) Options {
	return Options{Jobs: 1, NewEngine: func(formula *sat.Formula) sat.Engine {
		return tiring{cdcl.New(formula, cdcl.Options{}), &queries}
	}}
}

func TestGivingUpIsNoVerdict(t *testing.T) {
	empty, err := grid.New(grid.Square(4))
	require.NoError(t, err)

	result, err := Check(t.Context(), empty, tiringAfter(1))
	require.NoError(t, err)
	require.Equal(t, grid.Unknown, result.Status)

	for _, err = range All(t.Context(), empty, tiringAfter(3)) {
	}
	require.ErrorContains(t, err, "gave up", "All")

	_, err = Suggest(t.Context(), empty, tiringAfter(2))
	require.ErrorContains(t, err, "gave up", "Suggest")

	for _, err = range Generate(t.Context(), empty, Recipe{}, tiringAfter(0)) {
	}
	require.ErrorContains(t, err, "gave up", "Generate")
}

func TestGivingUpMakesNoRepairUnique(t *testing.T) {
	puzzle, err := grid.FromRows([][]int{{1, 1, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}})
	require.NoError(t, err)
	explained := false
	for queries := 0; !explained; queries++ {
		result, err := Explain(t.Context(), puzzle, tiringAfter(queries))
		if explained = err == nil; !explained {
			require.ErrorContains(t, err, "gave up")
			continue
		}
		require.Len(t, result.Explanation.Repairs, 2)
		for _, repair := range result.Explanation.Repairs {
			require.Equal(t, grid.Multiple, repair.Leaves)
		}
	}
}

func TestOwnEngine(t *testing.T) {
	empty, err := grid.New(grid.Square(4))
	require.NoError(t, err)
	options := tiringAfter(math.MaxInt)
	result, err := Count(t.Context(), empty, 0, options)
	require.NoError(t, err)
	require.Equal(t, []any{grid.Exact, uint64(288), "own"}, []any{result.Status, result.Count, result.Engine})

	_, err = Best(t.Context(), empty, options)
	require.ErrorContains(t, err, "the own engine cannot maximise profit")
	options.Engine = cdclName
	require.ErrorContains(t, options.Validate(), "neither Engine nor Solver")
}
