package solve_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/solve"
)

func TestBacktrackListsWhatClauseLearningLists(t *testing.T) {
	for seed := range uint64(40) {
		puzzle := oracle.Patterned(9, 44+int(seed%8), seed)
		switch seed % 4 {
		case 1:
			puzzle.Givens[4][4] = int(seed%9) + 1
		case 2:
			puzzle.Limit(grid.Cell{Row: 4, Column: 4}, 1, 2, 3, 4, 5, 6)
		}
		lists := map[string][]grid.Grid{}
		for _, engine := range []string{"backtrack", "auto", "gophersat"} {
			for solution, err := range solve.All(t.Context(), puzzle, solve.Options{Engine: engine}) {
				require.NoError(t, err)
				lists[engine] = append(lists[engine], solution)
			}
			counted, err := solve.Count(t.Context(), puzzle, 0, solve.Options{Engine: engine})
			require.NoError(t, err)
			require.Len(t, lists[engine], int(counted.Count))
			require.Equal(t, oracle.Sorted(lists["backtrack"]), oracle.Sorted(lists[engine]), engine)
		}
	}
}

func TestAutoBacktracksForBatchesAndCounts(t *testing.T) {
	for _, side := range []int{6, 9} {
		puzzle := empty(t, side, grid.DefaultBox(side))
		checked, err := solve.Check(t.Context(), puzzle, solve.Options{Bulk: true})
		require.NoError(t, err)
		assert.Equal(t, "backtrack", checked.Engine)
		listed := 0
		counted, err := solve.List(t.Context(), puzzle, 1500, solve.Options{}, func(grid.Grid) bool {
			listed++
			return true
		})
		require.NoError(t, err)
		assert.Equal(t, []any{"backtrack", grid.AtLeast, uint64(1500), 1500}, []any{counted.Engine, counted.Status, counted.Count, listed})
	}
}

// Three cells of the last row have two values between them. Backtracking fills
// the rows above in every way before it looks there.
func TestAutoHandsOverWhenBacktrackingIsLost(t *testing.T) {
	puzzle := empty(t, 12, grid.Box{})
	for column := range 12 {
		for row := range 3 {
			first := (column/2*2 + 2*row) % 12
			puzzle.Limit(grid.Cell{Row: row, Column: column}, first+1, first+2)
		}
	}
	for column := range 3 {
		puzzle.Limit(grid.Cell{Row: 11, Column: column}, 11, 12)
	}
	result, err := solve.List(t.Context(), puzzle, 0, solve.Options{Presolve: encode.Singles}, func(grid.Grid) bool { return true })
	require.NoError(t, err)
	assert.Equal(t, grid.Exact, result.Status)
	assert.Zero(t, result.Count)
	assert.NotContains(t, []string{"backtrack", "presolve"}, result.Engine)
}
