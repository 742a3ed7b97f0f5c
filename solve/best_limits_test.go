package solve

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
)

// priced gives every candidate of a puzzle a profit.
func priced(puzzle *grid.Puzzle, profit func(cell grid.Cell, value int) int64) *grid.Puzzle {
	puzzle.Objective = &grid.Objective{}
	for i := range puzzle.Rows * puzzle.Columns {
		cell := grid.Cell{Row: i / puzzle.Columns, Column: i % puzzle.Columns}
		for value := 1; value <= puzzle.Values; value++ {
			puzzle.Objective.Terms = append(puzzle.Objective.Terms, grid.Term{Cell: cell, Value: value, Amount: profit(cell, value)})
		}
	}
	return puzzle
}

func randomlyPriced(side int) *grid.Puzzle {
	random := rand.New(rand.NewPCG(1, 2))
	return priced(oracle.Patterned(side, side*side, 1), func(grid.Cell, int) int64 { return random.Int64N(100) })
}

func TestBestEnginesAgreeBeyondBruteForce(t *testing.T) {
	puzzle := randomlyPriced(6)
	want, err := Best(t.Context(), puzzle, Options{Engine: "gophersat"})
	require.NoError(t, err)
	require.Equal(t, grid.Optimal, want.Status)
	for _, name := range []string{"auto", "bound"} {
		got, err := Best(t.Context(), puzzle, Options{Engine: name, Jobs: 3})
		require.NoError(t, err)
		assert.Equal(t, grid.Optimal, got.Status, name)
		assert.Equal(t, want.Profit, got.Profit, name)
	}
}

func TestBestHeuristicsStopByThemselves(t *testing.T) {
	puzzle := randomlyPriced(4)
	want, err := Best(t.Context(), puzzle, Options{Engine: "bound"})
	require.NoError(t, err)
	for _, name := range []string{"anneal", "genetic"} {
		got, err := Best(t.Context(), puzzle, Options{Engine: name, Jobs: 1})
		require.NoError(t, err)
		assert.Equal(t, name, got.Engine)
		assert.Equal(t, want.Profit, got.Profit, name)
		assert.Equal(t, got.Bound == got.Profit, got.Status == grid.Optimal, name)
		assert.Empty(t, got.Stopped, name)
	}
}

func TestBestRepeatsItselfWithOneJob(t *testing.T) {
	// Profits of 0 and 1 leave many best solutions to choose from.
	random := rand.New(rand.NewPCG(3, 4))
	puzzle := priced(oracle.Patterned(8, 64, 1), func(grid.Cell, int) int64 { return min(random.Int64N(3), 1) })
	first, err := Best(t.Context(), puzzle, Options{Jobs: 1, Bulk: true})
	require.NoError(t, err)
	second, err := Best(t.Context(), puzzle, Options{Jobs: 1, Bulk: true})
	require.NoError(t, err)
	assert.Equal(t, grid.Optimal, first.Status)
	assert.Equal(t, first.Solution, second.Solution)
}

func TestBestWarnsWhenAllEarnTheSame(t *testing.T) {
	for _, blanks := range []int{400, 300} {
		puzzle := priced(oracle.Patterned(20, blanks, 1), func(cell grid.Cell, value int) int64 {
			return int64((cell.Column*value*value+value)%97 + cell.Row)
		})
		result, err := Best(t.Context(), puzzle, Options{})
		require.NoError(t, err)
		assert.Equal(t, grid.Optimal, result.Status)
		assert.Equal(t, []string{"every solution earns the same, so the first one found is optimal"}, result.Warnings)
	}
}

func TestBestKeepsWhatItHasWhenInterrupted(t *testing.T) {
	puzzle := randomlyPriced(12)
	for _, name := range []string{"auto", "bound", "genetic"} {
		ctx, cancel := context.WithCancel(t.Context())
		var shown Progress
		result, err := Best(ctx, puzzle, Options{Engine: name, Jobs: 1, Progress: func(p Progress) {
			if p.Priced {
				shown = p
				cancel()
			}
		}})
		cancel()
		require.NoError(t, err)
		assert.Equal(t, grid.Feasible, result.Status, name)
		assert.Equal(t, grid.Interrupted, result.Stopped, name)
		assert.IsNonDecreasing(t, []int64{shown.Profit, result.Profit, result.Bound, shown.Bound}, name)
	}
}

func TestBestHasABoundBeforeItStarts(t *testing.T) {
	puzzle := randomlyPriced(4)
	want, err := Best(t.Context(), puzzle, Options{})
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	got, err := Best(ctx, puzzle, Options{})
	require.NoError(t, err)
	assert.Equal(t, grid.Unknown, got.Status)
	assert.GreaterOrEqual(t, got.Bound, want.Profit)
}

func TestNoDualsAreSoughtOnceTheContextHasEnded(t *testing.T) {
	o := &optimisation{task: &task{puzzle: randomlyPriced(6), options: Options{Bulk: true}, needs: canOptimise}}
	o.result.Bound = cellBound(o.puzzle)
	require.NoError(t, o.search(t.Context(), &engine{optimise: func(context.Context, *optimisation) error { return nil }}))
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	loose := o.best.Bound()
	require.NoError(t, optimiseAuto(ended, o))
	o.relax(ended)
	assert.Equal(t, loose, o.best.Bound())
	o.relax(t.Context())
	assert.Less(t, o.best.Bound(), loose)
}
