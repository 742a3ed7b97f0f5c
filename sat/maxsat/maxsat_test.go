package maxsat

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/internal/engine/profittest"
	"github.com/gridsat/gridsat/sat"
)

func TestMatchesBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := profittest.Any(t)
		result, err := Solve(context.Background(), f, Options{Seed: rapid.Uint64().Draw(t, "seed")})
		require.NoError(t, err)
		optimum := profittest.Optimum(f)
		if optimum == dual.Nothing {
			require.Equal(t, sat.Unsatisfiable, result.Status)
			return
		}
		require.True(t, result.Optimal())
		require.True(t, f.SatisfiedBy(result.Model))
		require.Equal(t, []int64{optimum, optimum}, []int64{result.Profit, f.Profit(result.Model)})
	})
}
