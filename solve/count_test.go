package solve

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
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
