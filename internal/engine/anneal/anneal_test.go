package anneal_test

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/anneal"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
)

func encoded(t require.TestingT, puzzle *grid.Puzzle) (*sat.Formula, *encode.Map) {
	reduced, err := encode.Presolve(context.Background(), puzzle, encode.Singles)
	require.NoError(t, err)
	formula, decoder, err := reduced.Formula(context.Background())
	require.NoError(t, err)
	return formula, decoder
}

func TestFindsEverySolutionAndNoOther(test *testing.T) {
	shapes := []grid.Shape{grid.Square(4), grid.Square(5), grid.Square(6)}
	rapid.Check(test, func(t *rapid.T) {
		shape, seed := rapid.SampledFrom(shapes).Draw(t, "shape"), rapid.Uint64().Draw(t, "seed")
		puzzle := oracle.Blanked(shape, shape.Values*shape.Values*2/3, seed)
		want := oracle.Solutions(puzzle)
		formula, decoder := encoded(t, puzzle)
		search := anneal.NewTables(formula).NewSearch(seed)
		var got []grid.Grid
		for range min(len(want), 6) {
			answer := search.Run(test.Context(), 1e8, new(atomic.Int64))
			require.Equal(t, sat.Satisfiable, answer.Status)
			solution, err := decoder.Decode(answer.Model)
			require.NoError(t, err)
			require.Contains(t, want, solution)
			require.NotContains(t, got, solution)
			got = append(got, solution)
			search.Add(decoder.Exclude(solution))
		}
		if len(got) == len(want) {
			require.Equal(t, sat.Unknown, search.Run(test.Context(), 1e5, new(atomic.Int64)).Status)
		}
	})
}

func TestSolvesALargeGrid(t *testing.T) {
	puzzle := oracle.Patterned(36, 800, 1)
	formula, decoder := encoded(t, puzzle)
	var moves atomic.Int64
	answer := anneal.NewTables(formula).NewSearch(1).Run(t.Context(), 1e9, &moves)
	solution, err := decoder.Decode(answer.Model)
	require.NoError(t, err)
	assert.NoError(t, puzzle.Verify(solution))
	assert.Positive(t, moves.Load())
}

func BenchmarkLoose49(b *testing.B) {
	formula, _ := encoded(b, oracle.Patterned(49, 49*49*6/10, 1))
	for seed := uint64(0); b.Loop(); seed++ {
		anneal.NewTables(formula).NewSearch(seed).Run(b.Context(), 1e10, new(atomic.Int64))
	}
}
