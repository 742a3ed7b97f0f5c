package gophersat_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
	"github.com/gridsat/gridsat/sat/gophersat"
)

func TestGophersatAgreesWithBruteForce(t *testing.T) {
	oracle.CheckEngine(t, func(f *sat.Formula) sat.Engine { return gophersat.New(f, "") })
}

func TestGophersatFromManyGoroutines(t *testing.T) {
	var group errgroup.Group
	for i := range 32 {
		group.Go(func() error {
			holes := 5 + i%2
			answer, err := gophersat.New(oracle.Pigeons(6, holes), "").Solve(t.Context(), sat.Query{})
			assert.Equal(t, []sat.Status{sat.Unsatisfiable, sat.Satisfiable}[i%2], answer.Status)
			return err
		})
	}
	require.NoError(t, group.Wait())
}

func TestGophersatStops(t *testing.T) {
	if gophersat.RaceDetector {
		t.Skip("the race detector reports the way that gophersat is stopped")
	}
	engine := gophersat.New(oracle.Pigeons(15, 14), "")
	answer, err := engine.Solve(t.Context(), sat.Query{Conflicts: 50})
	require.NoError(t, err)
	assert.Equal(t, sat.Unknown, answer.Status)
	assert.False(t, gophersat.Busy())

	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	answer, err = engine.Solve(ctx, sat.Query{})
	require.NoError(t, err)
	assert.Equal(t, sat.Unknown, answer.Status)

	engine.Add(nil)
	answer, err = engine.Solve(t.Context(), sat.Query{})
	require.NoError(t, err)
	assert.Equal(t, sat.Unsatisfiable, answer.Status, "the engine and its lock outlive a stop")
}
