package solve_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat/gophersat"
	"github.com/gridsat/gridsat/solve"
)

func empty(t testing.TB, side int, box grid.Box) *grid.Puzzle {
	puzzle, err := grid.New(grid.Shape{Rows: side, Columns: side, Values: side, Box: box})
	require.NoError(t, err)
	return puzzle
}

func TestKnownCounts(t *testing.T) {
	two, err := grid.FromRows([][]int{{0, 0, 1, 0}, {0, 0, 0, 3}, {4, 0, 0, 0}, {0, 2, 0, 0}})
	require.NoError(t, err)
	for want, puzzle := range map[uint64]*grid.Puzzle{2: two, 288: empty(t, 4, grid.DefaultBox(4)), 576: empty(t, 4, grid.Box{})} {
		for _, engine := range solve.CompleteEngines {
			result, err := solve.Count(t.Context(), puzzle, 0, solve.Options{Engine: engine})
			require.NoError(t, err)
			assert.Equal(t, grid.Exact, result.Status)
			assert.Equal(t, want, result.Count)

			result, err = solve.Count(t.Context(), puzzle, 2, solve.Options{Engine: engine})
			require.NoError(t, err)
			assert.Equal(t, grid.AtLeast, result.Status)
			assert.Equal(t, uint64(2), result.Count)
		}
	}
}

func TestClashingGivensAreNamed(t *testing.T) {
	puzzle := empty(t, 9, grid.DefaultBox(9))
	puzzle.Givens[0][0], puzzle.Givens[0][1] = 5, 5
	for _, level := range []encode.Level{encode.None, encode.Full} {
		result, err := solve.Check(t.Context(), puzzle, solve.Options{Presolve: level})
		require.NoError(t, err)
		assert.Equal(t, grid.None, result.Status)
		assert.Equal(t, "r1c1 and r1c2 are both 5, in row 1", result.Reason)
	}
}

func TestAStoppedSearchIsUnknown(t *testing.T) {
	puzzle := empty(t, 16, grid.DefaultBox(16))
	for _, engine := range solve.CompleteEngines {
		if engine == "gophersat" && gophersat.RaceDetector {
			continue
		}
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
		result, err := solve.Count(ctx, puzzle, 0, solve.Options{Engine: engine})
		cancel()
		require.NoError(t, err)
		assert.Equal(t, grid.Unknown, result.Status)
		assert.Equal(t, grid.Timeout, result.Stopped)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	result, err := solve.Check(ctx, puzzle, solve.Options{})
	require.NoError(t, err)
	assert.Equal(t, grid.Unknown, result.Status)
	assert.Equal(t, grid.Interrupted, result.Stopped)
	var errs []error
	for _, err := range solve.All(ctx, puzzle, solve.Options{}) {
		errs = append(errs, err)
	}
	assert.ErrorIs(t, errors.Join(errs...), context.Canceled)
}

func TestBadInputIsAnError(t *testing.T) {
	puzzle := empty(t, 4, grid.Box{})
	_, err := solve.Solve(t.Context(), puzzle, solve.Options{Engine: "magic"})
	assert.ErrorContains(t, err, `there is no engine "magic"`)
	_, err = solve.Solve(t.Context(), puzzle, solve.Options{Presolve: "some"})
	assert.ErrorContains(t, err, "use none, singles or full")
	puzzle.Givens[1][2] = 7
	_, err = solve.Solve(t.Context(), puzzle, solve.Options{})
	assert.ErrorContains(t, err, "r2c3 holds 7")
}
