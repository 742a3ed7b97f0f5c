package weighted

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/internal/engine/profittest"
	"github.com/gridsat/gridsat/sat"
)

// relaxed returns nil if propagation refutes the formula.
func relaxed(f *sat.Formula) *dual.Node {
	root := dual.NewNode(dual.NewProgram(f))
	if !root.Propagate() {
		return nil
	}
	root.SolveDuals(context.Background())
	return root
}

func TestFindsOnlyModels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := profittest.Any(t)
		root := relaxed(f)
		if root == nil || !Handles(root) {
			return
		}
		best, exists := dual.NewRecord(f), profittest.Optimum(f) != dual.Nothing
		annealer := New(root, best, 1)
		for run := 0; run < 2 || exists && best.Profit() == dual.Nothing && run < 20; run++ {
			if model, _ := annealer.Run(context.Background()); model != nil {
				require.True(t, f.SatisfiedBy(model))
			}
		}
		require.Equal(t, exists, best.Profit() != dual.Nothing)
	})
}

func TestReachesTheOptimum(t *testing.T) {
	for seed, table := range []profittest.Table{
		{Periods: 4, Stations: 4, BoxRows: 2}, {Periods: 4, Stations: 4}, {Periods: 3, Stations: 4},
		{Periods: 5, Stations: 3}, {Periods: 3, Stations: 4, Unbalanced: true},
	} {
		table.Profit = profittest.Uniform(uint64(seed))
		f := table.Formula()
		best := dual.NewRecord(f)
		annealer := New(relaxed(f), best, 1)
		for range 15 {
			annealer.Turn(t.Context())
		}
		profittest.RequireBest(t, f, best)
	}
}

func TestPlainRiseIsRise(t *testing.T) {
	f := profittest.Table{Periods: 6, Stations: 6, BoxRows: 2, Profit: profittest.Uniform(1)}.Formula()
	a := New(relaxed(f), dual.NewRecord(f), 1)
	for step := range 50 {
		a.heat(float64(step) / 10)
		a.fill(20)
		for _, v := range a.root.OpenVars {
			a.findEvicted(v)
			require.Equal(t, a.rise(v), a.simpleRise(&a.items[v]))
		}
	}
}

func TestDeclinesClauses(t *testing.T) {
	f := profittest.Table{Periods: 3, Stations: 3, Profit: profittest.Uniform(1)}.Formula()
	f.Clauses = [][]sat.Lit{{sat.Var(0).Lit()}}
	assert.True(t, Handles(relaxed(f)), "propagation settles a unit clause")
	f.Clauses = [][]sat.Lit{{sat.Var(0).Lit().Not(), sat.Var(13).Lit()}}
	assert.False(t, Handles(relaxed(f)))
}

func BenchmarkFill(b *testing.B) {
	f := profittest.Table{Periods: 16, Stations: 16, BoxRows: 4, Profit: profittest.Uniform(1)}.Formula()
	a := New(relaxed(f), dual.NewRecord(f), 1)
	a.heat(0)
	b.ResetTimer()
	a.fill(b.N)
}
