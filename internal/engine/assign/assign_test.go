package assign

import (
	"context"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/internal/engine/profittest"
	"github.com/gridsat/gridsat/sat"
)

// cheapest tries every way to match the destinations from one on.
func cheapest(m *matching, to int, taken uint) float64 {
	if to == m.size {
		return 0
	}
	least := math.Inf(1)
	for from := range m.size {
		if taken&(1<<from) == 0 {
			least = min(least, m.cost[to*m.size+from]+cheapest(m, to+1, taken|1<<from))
		}
	}
	return least
}

func TestMatchingIsCheapest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var m matching
		m.reset(rapid.IntRange(0, 6).Draw(t, "size"))
		for i := range m.cost {
			if cost := rapid.IntRange(-5, 12).Draw(t, "cost"); cost < 9 {
				m.cost[i] = float64(cost)
			}
		}
		least := cheapest(&m, 0, 0)
		require.Equal(t, !math.IsInf(least, 1), m.solve())
		if math.IsInf(least, 1) {
			return
		}
		var paid, prices float64
		for from, to := range m.destination {
			paid += m.cost[to*m.size+from]
			prices += m.toPrice[to] + m.fromPrice[from]
		}
		require.Equal(t, []float64{least, least}, []float64{paid, prices})
		for i, cost := range m.cost {
			require.GreaterOrEqual(t, cost, m.toPrice[i/m.size]+m.fromPrice[i%m.size])
		}
	})
}

// searched closes a few trains of a table, and returns what the search makes of it.
func searched(t *testing.T, table profittest.Table, closed ...sat.Var) (profit, bound int64) {
	t.Helper()
	f, n := table.Formula(), table.Stations
	for _, v := range closed {
		f.Clauses = append(f.Clauses, []sat.Lit{v.Lit().Not()})
	}
	var candidates []encode.Candidate
	for v := range f.Vars {
		candidates = append(candidates, encode.Candidate{Row: int16(v / n / n), Column: int16(v / n % n), Value: int16(v%n + 1)})
	}
	root, best := dual.NewNode(dual.NewProgram(f)), dual.NewRecord(f)
	require.True(t, root.Propagate())
	periods := NewPeriods(root, candidates, table.Periods, n)
	bound = root.Profit(periods.Tighten(context.Background()))
	periods.Search(context.Background(), best, 1)
	model, _ := best.Best()
	require.True(t, f.SatisfiedBy(model))
	return best.Profit(), bound
}

func TestUnlinkedPeriodsAreSolvedExactly(t *testing.T) {
	profit, bound := searched(t, profittest.Table{Periods: 5, Stations: 20, Unbalanced: true, Profit: profittest.Uniform(1)})
	require.Equal(t, bound, profit)
}

func TestBalanceIsMetAtAnyShape(t *testing.T) {
	for _, shape := range [][2]int{{4, 30}, {12, 12}, {36, 12}, {50, 7}} {
		table := profittest.Table{Periods: shape[0], Stations: shape[1], Profit: profittest.Uniform(2)}
		// The first cell has one value left, so that the periods differ in size.
		var closed []sat.Var
		for v := range sat.Var(table.Stations - 1) {
			closed = append(closed, v)
		}
		profit, bound := searched(t, table, closed...)
		require.Greater(t, profit, bound*3/4, shape)
	}
}
