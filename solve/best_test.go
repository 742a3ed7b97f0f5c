package solve

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
)

// weigh gives a puzzle random terms, some of them for the same candidate.
func weigh(t *rapid.T, puzzle *grid.Puzzle) {
	size := rapid.SampledFrom([]int64{1, 100, grid.MaxTotal / 64}).Draw(t, "size")
	puzzle.Objective = &grid.Objective{}
	for range rapid.IntRange(0, 64).Draw(t, "terms") {
		puzzle.Objective.Terms = append(puzzle.Objective.Terms, grid.Term{
			Cell:   oracle.CellOf(puzzle.Shape).Draw(t, "cell"),
			Value:  rapid.IntRange(1, puzzle.Values).Draw(t, "value"),
			Amount: rapid.Int64Range(-size, size).Draw(t, "amount"),
		})
	}
}

func TestBestMatchesBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		puzzle := rapid.OneOf(oracle.Puzzle(), oracle.LooseVariant(15)).Draw(t, "puzzle")
		weigh(t, puzzle)
		profits := map[int64]bool{}
		var best int64
		for i, solution := range oracle.Solutions(puzzle) {
			profit := puzzle.Objective.Profit(solution)
			if profits[profit] = true; i == 0 || profit > best {
				best = profit
			}
		}
		for _, name := range []string{"auto", "maxsat", "bound"} {
			result, err := Best(context.Background(), puzzle, Options{
				Engine:   name,
				Bulk:     rapid.Bool().Draw(t, "bulk"), // keeps auto off gophersat
				Jobs:     rapid.IntRange(1, 3).Draw(t, "jobs"),
				Presolve: rapid.SampledFrom([]encode.Level{encode.None, encode.Full}).Draw(t, "presolve"),
			})
			require.NoError(t, err, name)
			if len(profits) == 0 {
				require.Equal(t, grid.None, result.Status, name)
				continue
			}
			require.Equal(t, grid.Optimal, result.Status, name)
			require.Equal(t, []int64{best, best}, []int64{result.Profit, result.Bound}, name)
			require.True(t, len(result.Warnings) == 0 || len(profits) == 1, name)
		}
	})
}
