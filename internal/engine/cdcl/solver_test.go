package cdcl_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
)

func TestAgreesWithBruteForce(t *testing.T) {
	oracle.CheckEngine(t, func(f *sat.Formula) sat.Engine { return cdcl.New(f, cdcl.Options{}) })
}

func TestLongRefutationForgetsClauses(t *testing.T) {
	deleted := 0
	var last []sat.Lit
	solver := cdcl.New(oracle.Pigeons(8, 7), cdcl.Options{Proof: func(clause []sat.Lit, gone bool) {
		if last = clause; gone {
			deleted++
		}
	}})
	answer, err := solver.Solve(t.Context(), sat.Query{})
	require.NoError(t, err)
	assert.Equal(t, sat.Unsatisfiable, answer.Status)
	assert.Positive(t, deleted)
	assert.Empty(t, last)
}

func TestStops(t *testing.T) {
	solver := cdcl.New(oracle.Pigeons(20, 19), cdcl.Options{})
	answer, err := solver.Solve(t.Context(), sat.Query{Conflicts: 100})
	require.NoError(t, err)
	assert.Equal(t, sat.Unknown, answer.Status)
	assert.InDelta(t, 110, answer.Conflicts, 10)

	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	answer, err = solver.Solve(ctx, sat.Query{})
	require.NoError(t, err)
	assert.Equal(t, sat.Unknown, answer.Status)
}
