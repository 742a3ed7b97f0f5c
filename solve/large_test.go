package solve_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/solve"
)

// These grids are large enough for dives, annealing and shared clauses.
func TestLargeGrids(t *testing.T) {
	for _, puzzle := range []*grid.Puzzle{oracle.Patterned(25, 400, 1), oracle.Patterned(23, 300, 2), oracle.Patterned(30, 700, 3)} {
		for _, options := range []solve.Options{{Jobs: 1}, {Jobs: 2}, {Engine: "cdcl", Jobs: 2}} {
			result, err := solve.Check(t.Context(), puzzle, options)
			require.NoError(t, err)
			require.Equal(t, grid.Multiple, result.Status)
			assert.NoError(t, puzzle.Verify(result.Solution))
			assert.NoError(t, puzzle.Verify(result.Other))
			assert.NotEqual(t, result.Solution, result.Other)
		}
	}
}

func TestOneJobRepeatsItsAnswer(t *testing.T) {
	puzzle := oracle.Patterned(25, 400, 4)
	for _, engine := range []string{"auto", "cdcl", "anneal"} {
		var solutions []grid.Grid
		for _, seed := range []uint64{7, 7, 8} {
			result, err := solve.Solve(t.Context(), puzzle, solve.Options{Engine: engine, Jobs: 1, Seed: seed})
			require.NoError(t, err)
			solutions = append(solutions, result.Solution)
		}
		assert.Equal(t, solutions[0], solutions[1], engine)
		assert.NotEqual(t, solutions[0], solutions[2], engine)
	}
}

func TestAnnealSaysWhatItCannotDo(t *testing.T) {
	puzzle := empty(t, 9, grid.DefaultBox(9))
	_, err := solve.Check(t.Context(), puzzle, solve.Options{Engine: "anneal"})
	assert.ErrorContains(t, err, "the anneal engine cannot prove that there is no other solution: use one of auto, gophersat, cdcl")
	puzzle.Statements = []grid.Statement{{Rules: []grid.Rule{{Kind: grid.Distinct, Cells: []grid.Cell{{}, {Row: 4, Column: 4}}}}}}
	_, err = solve.Solve(t.Context(), puzzle, solve.Options{Engine: "anneal"})
	assert.ErrorContains(t, err, "use cdcl or auto")
}

func BenchmarkSolve49(b *testing.B) {
	for seed := uint64(0); b.Loop(); seed++ {
		_, err := solve.Solve(b.Context(), oracle.Patterned(49, 1200, seed), solve.Options{Jobs: 1})
		require.NoError(b, err)
	}
}
