package dual

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/internal/engine/profittest"
	"github.com/gridsat/gridsat/sat"
)

func TestReductionKeepsModelsAndProfits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := profittest.Any(t)
		r := Reduce(context.Background(), f)
		charged := map[sat.Var]bool{}
		for _, cost := range r.Costs {
			require.Positive(t, cost.Amount)
			require.False(t, charged[cost.Lit.Var()])
			charged[cost.Lit.Var()] = true
		}
		models := 0
		for range profittest.Models(f) {
			models++
		}
		for model := range profittest.Models(r.Hard) {
			models--
			if !f.SatisfiedBy(model) || (f.Profit(model)-r.Base)*r.Scale != r.Top-costOf(r, model) {
				t.Fatalf("%v earns %d and costs %d", model, f.Profit(model), costOf(r, model))
			}
		}
		require.Zero(t, models)
	})
}

func TestReductionIsExactWhenStopped(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	f := profittest.Table{Periods: 4, Stations: 3, Profit: profittest.Uniform(1)}.Formula()
	r := Reduce(ctx, f)
	for model := range profittest.Models(r.Hard) {
		require.Equal(t, f.Profit(model), r.Profit(costOf(r, model)))
	}
}

// Without balance the periods are assignment problems, whose relaxation is exact.
func TestBoundMeetsTheOptimumOfAssignments(t *testing.T) {
	f := profittest.Table{Periods: 2, Stations: 4, Unbalanced: true, Profit: profittest.Uniform(2)}.Formula()
	best := profittest.Optimum(f)
	assert.Equal(t, best, Reduce(t.Context(), f).Bound())
}

// Profits by route alone make the relaxation exact but slow to converge. The
// optimum runs, for each station, its best route once more than the others.
func TestBoundConvergesOnRouteProfits(t *testing.T) {
	const n = 8
	routes, draw := make([]int64, n*n), profittest.Uniform(3)
	var best int64
	for i := range routes {
		if routes[i] = draw(0, 0, 0); i%n == (i/n+1)%n {
			routes[i] += 100
			best += routes[i]
		}
		best += 2 * routes[i]
	}
	table := profittest.Table{Periods: 2*n + 1, Stations: n, Profit: func(_, to, from int) int64 { return routes[to*n+from] }}
	node := NewNode(NewProgram(table.Formula()))
	require.True(t, node.Propagate())
	assert.Equal(t, best, node.Profit(node.SolveDuals(t.Context())))
}

func TestConstant(t *testing.T) {
	const n = 24
	route := func(to, from int) int64 { return int64(to*to*7919+from*to*31+from) % 1000 * (1 << 27) }
	var total int64
	for i := range n * n {
		total += route(i/n, i%n) + int64(i/n)
	}
	table := profittest.Table{Periods: n, Stations: n, BoxRows: 4,
		Profit: func(period, to, from int) int64 { return route(to, from) + int64(period) }}
	f := table.Formula()
	r := Reduce(t.Context(), f)
	assert.Empty(t, r.Costs)
	assert.Equal(t, total, r.Bound())

	f.Profits[77].Amount++
	_, constant := NewProgram(f).Constant(t.Context())
	assert.False(t, constant, "one train earns one more")

	table.Periods, table.BoxRows = n-1, 0
	_, constant = NewProgram(table.Formula()).Constant(t.Context())
	assert.False(t, constant, "some routes do not run")
}

func TestRefutesByCounting(t *testing.T) {
	const n = 20
	f := profittest.Table{Periods: n, Stations: n, Profit: profittest.Uniform(1)}.Formula()
	for i := 2 * n * n; i < len(f.Groups); i++ {
		f.Groups[i].Min = 0
	}
	assert.False(t, Refute(t.Context(), f))
	// Twenty periods need twenty different trains into a station.
	f.Groups[len(f.Groups)-1].Max = 0
	assert.True(t, Refute(t.Context(), f))
}

func TestWideSumClampsAndCancels(t *testing.T) {
	var sum wideSum
	sum.add(1<<59+5, 1000)
	assert.EqualValues(t, unbounded, sum.clamped())
	sum.add(-(1 << 59), 1000)
	assert.EqualValues(t, 5000, sum.clamped())
	sum.add(-(1 << 59), 1000)
	assert.EqualValues(t, -unbounded, sum.clamped())
}

func BenchmarkSolveDuals(b *testing.B) {
	p := NewProgram(profittest.Table{Periods: 16, Stations: 16, BoxRows: 4, Profit: profittest.Uniform(1)}.Formula())
	for b.Loop() {
		node := NewNode(p)
		node.Propagate()
		node.SolveDuals(b.Context())
	}
}

// costOf adds up the costs that a model of a reduction pays.
func costOf(r *Reduction, model sat.Model) int64 {
	return (&sat.Formula{Profits: r.Costs}).Profit(model)
}
