package genetic

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/internal/engine/profittest"
)

// From the first model that brute force meets, breeding alone must reach the best.
func TestBreedingReachesTheOptimum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ctx, f := context.Background(), profittest.Any(t)
		root, best := dual.NewNode(dual.NewProgram(f)), dual.NewRecord(f)
		for model := range profittest.Models(f) {
			best.Offer(Name, model)
			break
		}
		first, _ := best.Best()
		if first == nil {
			return
		}
		require.True(t, root.Propagate())
		root.SolveDuals(ctx)
		p := New(root, best, 1)
		p.admit(first)
		for range 25 {
			p.breed(ctx)
			require.True(t, f.SatisfiedBy(p.members[0].model))
		}
		profittest.RequireBest(t, f, best)
	})
}

func TestPopulationStaysSmallAndSorted(t *testing.T) {
	f := profittest.Table{Periods: 8, Stations: 8, BoxRows: 2, Profit: profittest.Uniform(1)}.Formula()
	root, best := dual.NewNode(dual.NewProgram(f)), dual.NewRecord(f)
	require.True(t, root.Propagate())
	root.SolveDuals(t.Context())
	p := New(root, best, 1)
	for range 14 {
		p.Turn(t.Context())
	}
	require.LessOrEqual(t, len(p.members), populationSize)
	require.Equal(t, best.Profit(), p.members[0].profit)
	for i, m := range p.members[1:] {
		require.True(t, f.SatisfiedBy(m.model))
		require.Less(t, m.profit, p.members[i].profit)
	}
}
