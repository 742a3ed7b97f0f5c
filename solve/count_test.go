package solve

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/cube"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
)

// The first job's time alone is up before its search has been built.
func TestASharedCountOutlivesItsOwnDeadline(t *testing.T) {
	defer hurry()()
	puzzle := oracle.Blanked(grid.Square(4), 16, 1)
	puzzle.Add(grid.Rule{Kind: grid.Thermometer, Cells: []grid.Cell{{}, {Column: 1}}})
	result, err := Count(t.Context(), puzzle, 0, Options{Jobs: 2})
	require.NoError(t, err)
	assert.Equal(t, grid.Exact, result.Status)
	assert.EqualValues(t, 288/2, result.Count)
}

func TestACountIsNotExactWhileOneCubeIsUnfinished(t *testing.T) {
	for unfinished, want := range []bool{true, false} {
		whole := &task{puzzle: oracle.Blanked(grid.Square(4), 16, 1), options: Options{Jobs: 1}, needs: canCount}
		require.NoError(t, whole.presolve(t.Context(), &engine{}))
		require.NoError(t, whole.encode(t.Context()))
		cubes, err := cube.Cut(t.Context(), whole.formula, cubesPerJob, whole.cubeOptions())
		require.NoError(t, err)
		left := len(cubes)
		exhausted, err := whole.countInCubes(t.Context(), 0, func() counter {
			return func(context.Context, *task, []sat.Lit) (bool, error) {
				left--
				return left >= unfinished, nil
			}
		})
		require.NoError(t, err)
		assert.Equal(t, want, exhausted)
	}
}
