package maxsat

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/internal/engine/profittest"
)

func TestMatchesBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := profittest.Any(t)
		best := dual.NewRecord(f)
		_, err := Optimise(context.Background(), f, best, Options{})
		require.NoError(t, err)
		profittest.RequireProved(t, f, best)
	})
}
