package simplex

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

// randomRows has rows that the point with every variable at one half meets.
func randomRows(random *rand.Rand, columns int) (rows []Row) {
	for range 1 + random.IntN(2*columns) {
		var row Row
		for _, j := range random.Perm(columns)[:1+random.IntN(min(columns, 8))] {
			if random.IntN(3) == 0 {
				row.Minus = append(row.Minus, int32(j))
			} else {
				row.Plus = append(row.Plus, int32(j))
			}
		}
		middle := float64(len(row.Plus)-len(row.Minus)) / 2
		row.Min, row.Max = math.Floor(middle)-float64(random.IntN(2)), math.Ceil(middle)
		rows = append(rows, row)
	}
	return rows
}

// dualBound is the profit that the solver's duals show no solution to exceed.
func dualBound(s *Solver, profits []float64, rows []Row) (bound float64) {
	left := append([]float64(nil), profits...)
	for i, row := range rows {
		dual := s.Dual(i)
		bound += max(dual*row.Min, dual*row.Max)
		for _, j := range row.Plus {
			left[j] -= dual
		}
		for _, j := range row.Minus {
			left[j] += dual
		}
	}
	for j, profit := range left {
		bound += max(profit*s.least[j], profit*s.most[j])
	}
	return bound
}

// A solution that meets the rows and earns the bound of the duals is optimal, so the
// test needs no other solver.
func TestEachAnswerComesWithItsProof(t *testing.T) {
	const cutoff, slack = -1e4, 1e-6
	random := rand.New(rand.NewPCG(1, 0))
	optimal, refuted := 0, 0
	for range 100 {
		profits := make([]float64, 2+random.IntN(120))
		for j := range profits {
			profits[j] = float64(random.IntN(21)-10) + 1e-5*random.Float64()
		}
		rows := randomRows(random, len(profits))
		s := New(profits, rows)
		for range 12 {
			if !s.Solve(context.Background(), cutoff, 1<<30) {
				require.Less(t, dualBound(s, profits, rows), float64(cutoff))
				refuted++
				for j := range profits {
					s.SetBounds(j, 0, 1)
				}
				continue
			}
			optimal++
			earned := 0.0
			for j, profit := range profits {
				require.True(t, s.least[j]-slack <= s.Value(j) && s.Value(j) <= s.most[j]+slack)
				earned += profit * s.Value(j)
			}
			for _, row := range rows {
				sum := 0.0
				for _, j := range row.Plus {
					sum += s.Value(int(j))
				}
				for _, j := range row.Minus {
					sum -= s.Value(int(j))
				}
				require.True(t, row.Min-slack <= sum && sum <= row.Max+slack)
			}
			require.InDelta(t, earned, dualBound(s, profits, rows), 1e-4)
			for range 1 + len(profits)/16 {
				value := float64(random.IntN(2))
				s.SetBounds(random.IntN(len(profits)), value, value)
			}
		}
	}
	require.Greater(t, min(optimal, refuted), 50)
}
