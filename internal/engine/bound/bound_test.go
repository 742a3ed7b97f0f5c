package bound

import (
	"context"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/internal/engine/profittest"
	"github.com/gridsat/gridsat/sat"
)

// prove runs a whole search. prepare may change the tree before it starts.
func prove(f *sat.Formula, jobs int, prepare func(*Tree)) *dual.Record {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	best, root := dual.NewRecord(f), dual.NewNode(dual.NewProgram(f))
	if !root.Propagate() {
		best.Limit(Name, dual.Nothing)
		return best
	}
	root.SolveDuals(ctx)
	tree := NewTree(root, best)
	prepare(tree)
	var workers sync.WaitGroup
	for range jobs {
		workers.Go(func() {
			defer cancel()
			for worker := tree.NewWorker(); !best.Closed(); {
				if worker.Turn(ctx, 1000) == 0 {
					tree.Await(ctx)
				}
			}
		})
	}
	workers.Wait()
	return best
}

func TestMatchesBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := profittest.Any(t)
		room := rapid.SampledFrom([]int{0, 2, 1000}).Draw(t, "room")
		best := prove(f, rapid.IntRange(1, 3).Draw(t, "jobs"), func(tree *Tree) { tree.capacity = room })
		profittest.RequireProved(t, f, best)
	})
}

func TestBoundHoldsAfterEveryNode(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := profittest.Any(t)
		best, root := dual.NewRecord(f), dual.NewNode(dual.NewProgram(f))
		if !root.Propagate() {
			return
		}
		// Duals that are left at 0 make the tree deep.
		tree, optimum := NewTree(root, best), profittest.Optimum(f)
		tree.capacity = rapid.SampledFrom([]int{0, 2, 1000}).Draw(t, "room")
		workers := []*Worker{tree.NewWorker(), tree.NewWorker()}
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "order"), 0))
		for !best.Closed() {
			workers[random.IntN(len(workers))].Turn(context.Background(), 1)
			require.GreaterOrEqual(t, best.Bound(), optimum)
		}
		profittest.RequireProved(t, f, best)
	})
}

// With profits by route alone and few periods, only well converged duals close the gap.
func TestDiveProvesRouteProfits(t *testing.T) {
	routes, draw := make([]int64, 12*12), profittest.Uniform(1)
	for i := range routes {
		routes[i] = draw(0, 0, 0)
	}
	f := profittest.Table{Periods: 7, Stations: 12, Profit: func(_, to, from int) int64 { return routes[to*12+from] }}.Formula()
	best, root := dual.NewRecord(f), dual.NewNode(dual.NewProgram(f))
	require.True(t, root.Propagate())
	limit := root.Profit(root.SolveDuals(t.Context()))
	NewTree(root, best).Dive(t.Context())
	model, _ := best.Best()
	require.True(t, f.SatisfiedBy(model))
	require.Equal(t, limit, best.Profit())
}

func BenchmarkProve(b *testing.B) {
	f := profittest.Table{Periods: 8, Stations: 8, BoxRows: 2, Profit: profittest.Uniform(1)}.Formula()
	for b.Loop() {
		prove(f, 1, func(*Tree) {})
	}
}
