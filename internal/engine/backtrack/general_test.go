package backtrack

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
)

func presolved(t require.TestingT, puzzle *grid.Puzzle) *encode.Reduced {
	reduced, err := encode.Presolve(context.Background(), puzzle, encode.Singles)
	require.NoError(t, err)
	return reduced
}

func TestGeneralAgreesWithBruteForce(test *testing.T) {
	var g General // reused, so that anything left from the last puzzle would show
	for range 5 {
		rapid.Check(test, func(t *rapid.T) {
			puzzle := oracle.Puzzle().Draw(t, "puzzle")
			reduced := presolved(t, puzzle)
			if !Handles(reduced) || reduced.Refutation != "" {
				return
			}
			var got []grid.Grid
			outcome := g.Search(test.Context(), reduced, Limits{}, math.MaxUint64, func(solution grid.Grid) bool {
				got = append(got, solution)
				return true
			})
			require.True(t, outcome.Exhausted)
			require.Len(t, got, int(outcome.Count))
			require.Equal(t, oracle.Sorted(oracle.Solutions(puzzle)), oracle.Sorted(got))
		})
	}
}

func TestGeneralAgreesWithClassic(t *testing.T) {
	random, limits := rand.New(rand.NewPCG(3, 3)), Limits{Solutions: 200}
	g, c := new(General), new(Classic)
	for range 200 {
		givens, marks := randomClassic(random)
		want := c.Search(t.Context(), &givens, marks, limits).Count
		if reduced := presolved(t, toPuzzle(&givens, marks)); reduced.Refutation != "" {
			require.Zero(t, want)
		} else {
			require.Equal(t, want, g.Search(t.Context(), reduced, limits, 0, nil).Count)
		}
	}
}

func emptyGrid(t require.TestingT, shape grid.Shape) *encode.Reduced {
	puzzle, err := grid.New(shape)
	require.NoError(t, err)
	return presolved(t, puzzle)
}

func TestGeneralCountsLatinSquaresWithoutAllocating(t *testing.T) {
	g, ctx, reduced := new(General), t.Context(), emptyGrid(t, grid.Square(5))
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		if count := g.Search(ctx, reduced, Limits{}, 0, nil).Count; count != 161280 {
			t.Errorf("counted %d", count)
		}
	}))
}

func BenchmarkCountSixBySix(b *testing.B) {
	g, reduced := new(General), emptyGrid(b, grid.Square(6))
	g.Search(b.Context(), reduced, Limits{Solutions: uint64(b.N)}, 0, nil)
}
