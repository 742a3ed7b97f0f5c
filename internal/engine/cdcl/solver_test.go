package cdcl_test

import (
	"context"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
	"github.com/gridsat/gridsat/sat/gophersat"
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

// These formulas are past brute force, and take hundreds of conflicts.
func TestSharingSolversAgreeWithGophersat(t *testing.T) {
	const vars, clauses = 110, 470
	verdicts := map[sat.Status]int{}
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		formula := &sat.Formula{Vars: vars, Clauses: make([][]sat.Lit, clauses)}
		for i := range formula.Clauses {
			for _, v := range random.Perm(vars)[:3] {
				formula.Clauses[i] = append(formula.Clauses[i], sat.Lit(2*v+random.IntN(2)))
			}
		}
		want, err := gophersat.New(formula, "").Solve(t.Context(), sat.Query{})
		require.NoError(t, err)
		verdicts[want.Status]++

		pool := &cdcl.Pool{}
		solvers := []*cdcl.Solver{cdcl.New(formula, cdcl.Options{Pool: pool}), cdcl.New(formula, cdcl.Options{Pool: pool, Seed: 1})}
		var got sat.Answer
		for turn := 0; got.Status == sat.Unknown; turn++ {
			got = solvers[turn%2].Resume(t.Context(), 500)
		}
		require.Equal(t, want.Status, got.Status)
		assert.True(t, got.Status == sat.Unsatisfiable || formula.SatisfiedBy(got.Model))
	}
	assert.Len(t, verdicts, 2)
}

func BenchmarkPigeons(b *testing.B) {
	for b.Loop() {
		_, err := cdcl.New(oracle.Pigeons(8, 7), cdcl.Options{}).Solve(b.Context(), sat.Query{})
		require.NoError(b, err)
	}
}
